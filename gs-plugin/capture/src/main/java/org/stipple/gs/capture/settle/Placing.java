package org.stipple.gs.capture.settle;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.Photo;
import org.stipple.gs.capture.layout.Sizing;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;

/**
 * How a photo goes with its camera.
 *
 * @param camera for the turned photo, whole and at its own size
 */
record Placing(Pair pair, Photo photo, Sizing sizing, Camera camera, Agreement agreement) {
  /** By this much a less likely sizing must agree better. */
  private static final double MARGIN = 0.02;

  /** The networks cut off or stretch by less than this many pixels. */
  private static final double PATCH = 17;

  /** The orientations that turn a picture without mirroring it. */
  private static final List<Integer> TURNS = List.of(1, 6, 8, 3);

  /** The likeliest one that the shapes allow, with no look at the photo. */
  static Optional<Placing> byShape(Pair pair) {
    Camera camera = pair.shot().camera();
    // Reading the EXIF data takes time, and is seldom needed.
    List<Photo> photos =
        Sizing.isSameShape(camera, pair.photo().turned(pair.size()), 1.5)
            ? List.of(pair.photo())
            : pair.readings();
    boolean network = Math.min(camera.width(), camera.height()) > 8 * PATCH;
    return photos.stream()
        .filter(
            photo ->
                pair.shot().own() != null
                    || Sizing.isSameShape(camera, photo.turned(pair.size()), network ? PATCH : 1.5))
        .flatMap(photo -> options(pair, photo))
        .findFirst();
  }

  /** The one that agrees with the points, if any does, and else that by shape. */
  static Optional<Placing> byColour(Pair pair, Picture stored, Witnesses witnesses) {
    Sighting sighting = witnesses.seenBy(pair.shot().camera(), pair.shot().lens());
    Optional<Placing> likeliest =
        byShape(pair).map(shape -> best(pair, shape.photo, stored, sighting));
    if (likeliest.filter(placing -> placing.agreement.fits()).isPresent()) {
      return likeliest;
    }
    return Stream.concat(pair.readings().stream().map(Photo::orientation), TURNS.stream())
        .distinct()
        .map(orientation -> best(pair, pair.turned(orientation), stored, sighting))
        .filter(placing -> placing.agreement.isClear())
        .max(Comparator.comparingDouble(Placing::score))
        .or(() -> likeliest);
  }

  double score() {
    return agreement.score();
  }

  Placing with(Camera next, Agreement found) {
    return new Placing(pair, photo, sizing, next, found);
  }

  private static Placing best(Pair pair, Photo photo, Picture stored, Sighting sighting) {
    Picture picture = photo.from(stored);
    return options(pair, photo)
        .map(option -> option.with(option.camera, sighting.with(option.camera, picture)))
        .reduce(
            (kept, next) ->
                next.agreement.isClear() && next.score() > kept.score() + MARGIN ? next : kept)
        .orElseThrow();
  }

  private static Stream<Placing> options(Pair pair, Photo photo) {
    Pictures.Size size = photo.turned(pair.size());
    Camera camera = pair.shot().camera();
    return Sizing.of(camera, size).stream()
        .map(
            sizing ->
                new Placing(pair, photo, sizing, sizing.apply(camera, size), Agreement.UNKNOWN));
  }
}
