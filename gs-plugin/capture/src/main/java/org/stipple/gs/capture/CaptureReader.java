package org.stipple.gs.capture;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.gltf.GltfReader;
import org.stipple.formats.project.Project;
import org.stipple.formats.zip.Unzipped;
import org.stipple.gs.capture.layout.CaptureFiles;
import org.stipple.gs.capture.layout.ColmapPoints;
import org.stipple.gs.capture.layout.DemoGlb;
import org.stipple.gs.capture.layout.Reconstruction;
import org.stipple.gs.capture.settle.Settled;
import org.stipple.gs.capture.settle.Settling;
import org.stipple.scene.Camera;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/**
 * Reads a capture in any layout, or the one in a project. Where a method takes photos, that is the
 * user's folder of them.
 */
public final class CaptureReader implements LayerReader {
  /**
   * Reads cameras, photos' sizes and points, and adds to the notes what was assumed or left out.
   */
  public static Capture capture(Path source, List<Note> notes, Progress progress) {
    return capture(source, null, notes, progress);
  }

  public static Capture capture(
      Path source, @Nullable Path photos, List<Note> notes, Progress progress) {
    return Project.is(source)
        ? CaptureParts.capture(source, notes, progress)
        : withoutIds(
            withIds(
                CaptureFiles.find(source, progress.silent()).read(photos, notes),
                Settling.Care.THOROUGH,
                notes,
                progress));
  }

  /** A COLMAP model's points have the column {@link ColmapPoints#ID}. */
  static Capture withIds(
      Reconstruction files, Settling.Care care, List<Note> notes, Progress progress) {
    return Settling.of(
            files, files.points().apply(progress.part(0, 0.4)), care, notes, progress.part(0.4, 1))
        .capture();
  }

  public static Views views(Path source, List<Note> notes) {
    return views(source, null, notes);
  }

  public static Views views(Path source, @Nullable Path photos, List<Note> notes) {
    return Project.is(source)
        ? CaptureParts.views(source)
        : settled(source, photos, Settling.Care.JURY, notes).capture().views();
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

  /**
   * Whether a file stands for a capture: a zip or a GLB of one, say, and not its bare points or a
   * project.
   */
  public static boolean isCapture(Path file) {
    return !Formats.nameOf(file).endsWith(".ply")
        && !Project.is(file)
        && FileErrors.naming(
            file,
            () ->
                CaptureFiles.isOne(file)
                    || (Unzipped.isZip(Formats.head(file))
                        && CaptureFiles.isOne(Unzipped.folder(file, Progress.NONE))));
  }

  /** The files of a capture and its photos, which no output should replace. */
  public static List<Path> files(Path source) {
    return Project.is(source)
        ? List.of(source)
        : Stream.concat(
                Stream.of(source), CaptureFiles.find(source, Progress.NONE).files().stream())
            .toList();
  }

  @Override
  public String description() {
    return "captures from MASt3R, InstantSplat, VGGT, COLMAP, nerfstudio and their kin";
  }

  @Override
  public Match match(Path source, String head) throws IOException {
    return CaptureFiles.isOne(source) || DemoGlb.isBare(source, head)
        ? Match.SPECIFIC
        : Files.isDirectory(source) ? Match.GENERAL : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    if (!Files.isDirectory(source) && !CaptureFiles.isOne(source)) {
      return cloud(source, List.of(Note.warning(source + ": " + DemoGlb.NO_CAMERAS)), progress);
    }
    return read(source, null, progress);
  }

  /** The same with the user's own folder of photos. */
  public static Imported read(Path source, @Nullable Path photos, Progress progress) {
    List<Note> notes = new ArrayList<>();
    Reconstruction files;
    Capture capture;
    try {
      files = CaptureFiles.find(source, progress.silent()).read(photos, notes);
      capture = withoutIds(withIds(files, Settling.Care.QUICK, notes, progress.part(0, 0.8)));
    } catch (StippleException e) {
      if (!Formats.nameOf(source).endsWith(".ply")) {
        throw e;
      }
      notes.clear();
      PointCloud points = ColmapPoints.cloud(source, notes, progress);
      notes.add(Note.warning(e.getMessage() + "; so only the points were read"));
      return Imported.of(source, points, notes);
    }
    if (!capture.hasPhotos()
        && files.is(Reconstruction.Trait.UNNAMED)
        && Files.isRegularFile(files.root())) {
      return cloud(files.root(), notes, progress);
    }
    Group group = capture.group();
    for (Item other : files.others().apply(progress.part(0.8, 1))) {
      // The points would cover what was fitted to them.
      group =
          group
              .map(
                  item ->
                      item.withVisible(
                          item.visible()
                              && !(other.visible() && item.layer() instanceof PointCloud)))
              .with(other);
    }
    return new Imported(group, notes);
  }

  /**
   * A demo's GLB that cannot be trained on, as any GLB is read but without the pyramids beside its
   * points.
   */
  private static Imported cloud(Path file, List<Note> remarks, Progress progress) {
    Imported plain = FileErrors.naming(file, () -> new GltfReader().read(file, progress));
    List<Note> notes = Stream.concat(plain.notes().stream(), remarks.stream()).toList();
    return plain
        .group()
        .first(PointCloud.class)
        .map(points -> Imported.of(file, points.layer(), notes))
        .orElseGet(() -> new Imported(plain.scene(), notes));
  }

  private static Capture withoutIds(Capture capture) {
    return capture.withPoints(
        capture.points().withTable(capture.points().table().without(ColmapPoints.ID)));
  }

  private static Map<String, Camera> named(Path source, List<Note> notes) {
    if (!Project.is(source)) {
      return settled(source, null, Settling.Care.CAMERAS, notes).cameras();
    }
    Map<String, Camera> cameras = new TreeMap<>();
    CaptureParts.views(source).list().forEach(view -> cameras.put(view.name(), view.camera()));
    return cameras;
  }

  /** Where only cameras are wanted, the points serve just to check them, and need not be sound. */
  private static Settled settled(
      Path source, @Nullable Path photos, Settling.Care care, List<Note> notes) {
    Reconstruction files = CaptureFiles.find(source, Progress.NONE).read(photos, notes);
    PointCloud points;
    try {
      points = files.points().apply(Progress.NONE);
    } catch (StippleException e) {
      notes.add(Note.warning(e.getMessage() + "; so the cameras were not checked"));
      points = ColmapPoints.none();
    }
    return Settling.of(files, points, care, notes, Progress.NONE);
  }
}
