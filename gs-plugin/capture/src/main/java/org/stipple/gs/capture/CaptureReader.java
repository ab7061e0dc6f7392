package org.stipple.gs.capture;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stipple.formats.Clouds;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.formats.project.Project;
import org.stipple.scene.Camera;
import org.stipple.scene.Group;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/**
 * Reads a capture: InstantSplat's MASt3R folder, VGGT's COLMAP folder, or any COLMAP model of
 * pinholes.
 */
public final class CaptureReader implements LayerReader {
  /**
   * Reads cameras, photos' sizes and points, and adds to the notes what was assumed or left out.
   */
  public static Capture capture(Path source, List<Note> notes, Progress progress) {
    if (Project.is(source)) {
      Group group = CaptureParts.read(source, true, progress);
      Set<String> off =
          group
              .first(Views.class)
              .flatMap(cameras -> cameras.attachment(LeftOut.class))
              .map(LeftOut::names)
              .orElse(Set.of());
      if (!off.isEmpty()) {
        notes.add(
            Note.info(
                source + ": left out the photos that are switched off, " + String.join(", ", off)));
      }
      return Capture.in(group)
          .orElseThrow(() -> new StippleException(source, "the project's cameras have no points"))
          .without(off);
    }
    Capture capture = withIds(folder(source, notes), source, notes, progress);
    return capture.withPoints(
        capture.points().withTable(capture.points().table().without(ColmapPoints.ID)));
  }

  static CaptureFolder folder(Path source, List<Note> notes) {
    return FileErrors.naming(source, () -> CaptureFolder.find(source, notes));
  }

  /** The points have the column {@link ColmapPoints#ID}. */
  static Capture withIds(CaptureFolder folder, Path source, List<Note> notes, Progress progress) {
    InstantSplatFiles extras = new InstantSplatFiles(folder.model());
    Views views = views(folder, extras, notes, progress.part(0, 0.3));
    PointCloud points =
        ColmapPoints.find(folder.model())
            .map(
                file ->
                    Clouds.of(
                        extras.withConfidence(
                            ColmapPoints.read(file, notes, progress.part(0.3, 1)), notes),
                        file,
                        notes))
            .orElseGet(() -> Clouds.of(ColmapPoints.table(new double[0]), source, notes));
    return new Capture(views, points);
  }

  /** Reads all but the points. */
  public static Views views(Path source, List<Note> notes) {
    if (Project.is(source)) {
      return CaptureParts.views(source);
    }
    CaptureFolder folder = folder(source, notes);
    return views(folder, new InstantSplatFiles(folder.model()), notes, Progress.NONE);
  }

  /** Every view's camera, in the order of their names. No photo need exist. */
  public static List<Camera> cameras(Path source) {
    return List.copyOf(named(source, new ArrayList<>()).values());
  }

  /** One view's camera. No photo need exist. */
  public static Camera camera(Path source, String name, List<Note> notes) {
    Map<String, Camera> all = named(source, notes);
    return Optional.ofNullable(all.get(name))
        .orElseThrow(
            () ->
                new StippleException(
                    source,
                    "no view is named "
                        + name
                        + "; it has "
                        + all.size()
                        + (all.size() > 8 ? ", such as " : ": ")
                        + all.keySet().stream().limit(8).collect(Collectors.joining(", "))));
  }

  private static Map<String, Camera> named(Path source, List<Note> notes) {
    Map<String, Camera> cameras = new TreeMap<>();
    if (Project.is(source)) {
      CaptureParts.views(source).list().forEach(view -> cameras.put(view.name(), view.camera()));
    } else {
      Path model = folder(source, notes).model();
      InstantSplatFiles extras = new InstantSplatFiles(model);
      ColmapModel.read(model, notes)
          .forEach(shot -> cameras.putIfAbsent(shot.name(), extras.corrected(shot)));
    }
    return cameras;
  }

  /** The files of a capture's model and its photos, which no output should replace. */
  public static List<Path> files(Path source) {
    if (Project.is(source)) {
      return List.of(source);
    }
    return FileErrors.naming(
        source,
        () -> {
          CaptureFolder folder = CaptureFolder.find(source, new ArrayList<>());
          try (Stream<Path> files = Files.list(folder.model())) {
            return Stream.concat(
                    files.filter(
                        file ->
                            Formats.nameOf(file)
                                .matches("(cameras|images|points|points3D)\\.\\w+|.*\\.npy")),
                    ColmapModel.read(folder.model(), new ArrayList<>()).stream()
                        .flatMap(shot -> folder.photo(shot.name()).stream()))
                .toList();
          }
        });
  }

  @Override
  public String description() {
    return "folders from InstantSplat's MASt3R step, VGGT or COLMAP";
  }

  @Override
  public Match match(Path source, String head) {
    return Files.isDirectory(source) ? Match.GENERAL : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) {
    List<Note> notes = new ArrayList<>();
    Capture capture = capture(source, notes, progress);
    return new Imported(capture.group(), notes);
  }

  private static Views views(
      CaptureFolder folder, InstantSplatFiles extras, List<Note> notes, Progress progress) {
    List<ColmapModel.Shot> shots =
        ColmapModel.read(folder.model(), notes).stream()
            .sorted(Comparator.comparing(ColmapModel.Shot::name))
            .toList();
    List<View> views = new ArrayList<>();

    Optional<Npy> pointMaps = extras.pointMaps();
    Set<String> seen = new HashSet<>();
    Set<Path> listed =
        shots.stream()
            .map(shot -> folder.photos().resolve(shot.name()))
            .collect(Collectors.toSet());
    for (ColmapModel.Shot shot : shots) {
      progress.advance("Reading the cameras", (double) seen.size() / shots.size());
      if (!seen.add(shot.name())) {
        notes.add(
            Note.warning(
                folder.model()
                    + " lists "
                    + shot.name()
                    + " more than once; its first pose is used"));
        continue;
      }
      Path named = folder.photos().resolve(shot.name());
      // A photo under another extension will do, unless it is another view's.
      Optional<Path> file =
          folder.photo(shot.name()).filter(found -> found.equals(named) || !listed.contains(found));
      Camera camera = extras.corrected(shot);
      if (file.isEmpty()) {
        notes.add(Note.warning(named + " is missing, so its view is left out"));

      } else {
        Photo photo = extras.present() ? Photo.upright(file.get()) : Photo.stored(file.get());
        views.add(
            new View(
                shot.name(),
                fitted(camera, photo, notes),
                photo,
                pointMaps.map(maps -> extras.depth(shot, maps)).orElse(null)));
      }
    }
    return new Views(folder.root(), views, seen.size() - views.size());
  }

  /** A photo may have been scaled since the reconstruction, but not cropped or turned. */
  private static Camera fitted(Camera camera, Photo photo, List<Note> notes) {
    Pictures.Size size = photo.size();
    if (size.width() == camera.width() && size.height() == camera.height()) {
      return camera;
    }
    String sizes =
        "the photo is "
            + size.width()
            + "x"
            + size.height()
            + " and its camera "
            + camera.width()
            + "x"
            + camera.height();
    double stretch = (double) size.width() * camera.height() / size.height() / camera.width();
    if (Math.abs(stretch - 1)
        > 1.5
            / Math.min(
                Math.min(size.width(), size.height()), Math.min(camera.width(), camera.height()))) {
      throw new StippleException(photo.file().path(), sizes + ", which is another shape");
    }
    notes.add(Note.info(photo.file().path() + ": " + sizes + ", so the camera was scaled"));
    return camera.resized(size.width(), size.height());
  }
}
