package org.stipple.gs.capture.settle;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.stipple.formats.Formats;
import org.stipple.formats.KeptFile;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.Photo;
import org.stipple.gs.capture.Split;
import org.stipple.gs.capture.layout.Reconstruction;
import org.stipple.gs.capture.layout.Shot;
import org.stipple.gs.capture.layout.Sizing;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;

/**
 * Finds each camera's photo: by its name, by the network's picture of it, or by its place in the
 * order.
 */
final class Pairing {
  /** Without names or pictures, more photos than this are not tried against each camera. */
  private static final int MOST_TRIED = 64;

  private final Reconstruction source;
  private final List<Shot> shots;
  private final List<Note> notes;

  Pairing(Reconstruction source, List<Shot> shots, List<Note> notes) {
    this.source = source;
    this.shots = shots;
    this.notes = notes;
  }

  /** Cameras that have no photo are left out. */
  List<Pair> pairs(Witnesses witnesses, Progress progress) {
    boolean unnamed = source.is(Reconstruction.Trait.UNNAMED);
    Map<String, Path> named =
        unnamed ? Map.of() : source.photos().find(shots.stream().map(Shot::name).toList());
    boolean pictured = shots.stream().allMatch(shot -> shot.own() != null);
    if (named.isEmpty() && pictured) {
      return byLikeness(progress);
    }
    Optional<List<Path>> asMany =
        named.isEmpty()
            ? source.photos().listings().stream()
                .filter(files -> files.size() == shots.size())
                .findFirst()
            : Optional.empty();
    List<Pair> ordered = asMany.map(this::inOrder).orElse(List.of());
    if (unnamed && !ordered.isEmpty()) {
      return byColour(ordered, witnesses);
    }
    if (!ordered.isEmpty()
        && Split.evenly(ordered, 3).stream()
            .allMatch(
                pair ->
                    Placing.byColour(pair, pair.preview(), witnesses)
                        .filter(placing -> placing.agreement().isClear())
                        .isPresent())) {
      notes.add(
          Note.info(
              source.root()
                  + ": the photos have other names than the cameras, but fit them in the order of their names"));
      return ordered;
    }
    List<String> missing =
        shots.stream()
            .filter(shot -> shot.own() == null && !named.containsKey(shot.name()))
            .map(Shot::name)
            .toList();
    if (unnamed && !missing.isEmpty()) {
      notes.add(
          Note.warning(
              source.root()
                  + " has cameras but no pictures"
                  + (source.is(Reconstruction.Trait.NO_FOCAL) ? " or focal lengths" : "")
                  + ". Training needs as many photos as it has cameras ("
                  + shots.size()
                  + "), in "
                  + source.photos().expected()
                  + (source.is(Reconstruction.Trait.NO_FOCAL)
                      ? ", or better VGGT's predictions.npz"
                      : "")));
    } else if (!missing.isEmpty()) {
      notes.add(
          Note.warning(
              source.photos().expected()
                  + (missing.size() == 1
                      ? ": a photo is missing, so its view is left out: "
                      : ": "
                          + missing.size()
                          + " photos are missing, so their views are left out: ")
                  + Report.names(missing)));
    }
    return shots.parallelStream()
        .flatMap(
            shot ->
                Optional.ofNullable(named.get(shot.name()))
                    .map(this::photo)
                    .or(() -> Optional.ofNullable(shot.own()))
                    .map(photo -> Pair.of(shot.name(), shot, photo))
                    .stream())
        .toList();
  }

  private Photo photo(Path file) {
    return source.is(Reconstruction.Trait.UPRIGHT)
        ? Photo.upright(new KeptFile(file, null))
        : new Photo(file, 1);
  }

  /** The user's own photos take the place of the network's pictures. */
  private List<Pair> byLikeness(Progress progress) {
    List<Pair> own =
        shots.stream()
            .map(shot -> Pair.of(shot.name(), shot, Objects.requireNonNull(shot.own())))
            .toList();
    for (List<Path> files : source.photos().listings()) {
      List<Pair> taken =
          source.photos().isMeant(files) || files.size() <= MOST_TRIED
              ? Likeness.replace(own, files, progress)
              : own;
      long count =
          IntStream.range(0, own.size()).filter(k -> !taken.get(k).equals(own.get(k))).count();
      if (count > 0) {
        notes.add(
            new Note(
                count < own.size() ? Note.Level.WARNING : Note.Level.INFO,
                "%s: took the full-size photos of %d of the %d views"
                    .formatted(files.getFirst().toAbsolutePath().getParent(), count, own.size())));
        return taken;
      }
      if (source.photos().isMeant(files)) {
        notes.add(
            Note.warning(
                files.getFirst().toAbsolutePath().getParent()
                    + ": none of these photos is one of the capture's pictures, so its own are used"));
      }
    }
    return own;
  }

  private List<Pair> inOrder(List<Path> files) {
    return IntStream.range(0, shots.size())
        .mapToObj(
            k ->
                Pair.of(
                    source.is(Reconstruction.Trait.UNNAMED)
                        ? Formats.nameOf(files.get(k))
                        : shots.get(k).name(),
                    shots.get(k),
                    photo(files.get(k))))
        .toList();
  }

  /**
   * The demos keep the order in which the photos were given, so the colours may overrule that of
   * the names.
   */
  private List<Pair> byColour(List<Pair> ordered, Witnesses witnesses) {
    if (!witnesses.isEmpty()
        && !source.is(Reconstruction.Trait.NO_FOCAL)
        && ordered.size() <= MOST_TRIED) {
      List<Sighting> sightings =
          shots.stream().map(shot -> witnesses.seenBy(shot.camera(), shot.lens())).toList();
      List<Pair> best =
          ordered.parallelStream()
              .map(
                  pair -> {
                    Picture picture = pair.photo().from(pair.preview());
                    Pictures.Size size = pair.photo().turned(pair.size());
                    return pair.with(
                        shots.get(
                            IntStream.range(0, shots.size())
                                .boxed()
                                .max(
                                    Comparator.comparingDouble(
                                        k ->
                                            sightings
                                                .get(k)
                                                .with(
                                                    Sizing.CROP.apply(shots.get(k).camera(), size),
                                                    picture)
                                                .score()))
                                .orElseThrow()));
                  })
              .toList();
      if (best.stream().map(pair -> pair.shot().name()).distinct().count() == shots.size()) {
        notes.add(
            Note.info(
                source.root() + ": the photos went to the cameras whose points agree with them"));
        return best;
      }
    }
    notes.add(
        Note.info(source.root() + ": the photos went to the cameras in the order of their names"));
    return ordered;
  }
}
