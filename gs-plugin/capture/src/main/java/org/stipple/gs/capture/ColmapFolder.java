package org.stipple.gs.capture;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Quaterniondc;
import org.joml.Vector3dc;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.formats.OutputFile;
import org.stipple.formats.OutputFolder;
import org.stipple.formats.Pictures;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Pose;
import org.stipple.scene.Progress;

/**
 * Writes a capture as other trainers expect one: pinholes in {@code sparse/0}, and the photos as
 * those saw them.
 */
public final class ColmapFolder {
  private static final int PINHOLE = 1;

  /**
   * Several trainers take the principal point to be in the middle. This share of a side is worth a
   * word.
   */
  private static final double OFF_CENTRE = 0.005;

  private ColmapFolder() {}

  /** The target must be new or empty. Returns what users should know. */
  public static List<Note> write(Capture capture, Path target, Progress progress) {
    capture.views().requirePhotos();
    List<View> views = capture.views().list();
    Set<String> taken = new HashSet<>();
    List<String> names = views.stream().map(view -> name(view, taken)).toList();
    OutputFolder.write(
        target,
        draft -> {
          AtomicInteger done = new AtomicInteger();
          IntStream.range(0, views.size())
              .parallel()
              .forEach(
                  k -> {
                    progress.advance(
                        "Writing the photos", (double) done.getAndIncrement() / views.size());
                    photo(views.get(k).photo(), draft, names.get(k));
                  });
          Path model = draft.resolve("sparse/0");
          records(
              model.resolve("cameras.bin"),
              views.size(),
              (k, bytes) -> camera(k + 1, views.get(k).camera(), bytes));
          records(
              model.resolve("images.bin"),
              views.size(),
              (k, bytes) -> image(k + 1, views.get(k).camera().pose(), names.get(k), bytes));
          points(capture.points(), model.resolve("points3D.bin"));
        });
    List<Note> notes = new ArrayList<>();
    List<String> others =
        capture.points().table().shownNames().stream()
            .filter(name -> !PointLayer.XYZ.contains(name) && !PointCloud.RGB.contains(name))
            .toList();
    if (!others.isEmpty()) {
      notes.add(Note.info(target + ": COLMAP's points cannot hold " + String.join(", ", others)));
    }
    if (capture.views().cameras().stream()
        .anyMatch(
            camera ->
                Math.max(
                        Math.abs(camera.cx() / camera.width() - 0.5),
                        Math.abs(camera.cy() / camera.height() - 0.5))
                    > OFF_CENTRE)) {
      notes.add(
          Note.warning(
              target + ": the principal point is off the middle, which some trainers ignore"));
    }
    return notes;
  }

  /** Whether every program makes the same picture of the file, whatever it does about EXIF. */
  private static boolean isCopied(Photo photo) {
    return photo.undistortion() == null
        && photo.orientation() == 1
        && Photo.upright(photo.file()).orientation() == 1;
  }

  /**
   * One that stays in its folder, has no space, at which readers of text models stop, and says what
   * the file is.
   */
  private static String name(View view, Set<String> taken) {
    String file = Formats.nameOf(view.photo().file().path());
    String extension =
        file.matches(isCopied(view.photo()) ? ".*\\.\\w{3,4}" : "(?i).*\\.jpe?g")
            ? file.substring(file.lastIndexOf('.'))
            : ".png";
    String stem =
        view.name()
            .replaceFirst("\\.\\p{Alpha}{3,4}$", "")
            .replaceAll("[/\\\\:*?\"<>|\\s\\p{Cc}]", "_")
            .replaceFirst("^\\.", "_");
    String free = stem.substring(0, Math.min(stem.length(), 200));
    while (!taken.add(free.toLowerCase(Locale.ROOT))) {
      free += "_";
    }
    return free + extension;
  }

  private static void photo(Photo photo, Path root, String name) {
    Path file = root.resolve("images").resolve(name);
    if (isCopied(photo)) {
      OutputFile.write(
          file,
          out -> {
            Column kept = photo.file().kept().orElse(null);
            if (kept == null) {
              FileErrors.naming(photo.file().path(), () -> Files.copy(photo.file().path(), out));
            } else {
              kept.write(out);
            }
          });
    } else {
      Pictures.write(
          new Photo(photo.file(), photo.orientation(), photo.undistortion(), null).read(), file);
    }
    if (photo.mask() != null) {
      Picture masked = photo.read();
      Pictures.write(
          new Picture(
              masked.width(),
              masked.height(),
              Arrays.stream(masked.rgb())
                  .map(rgb -> rgb == Picture.MASKED ? 0 : 0xffffff)
                  .toArray()),
          root.resolve("masks").resolve(name + ".png"));
    }
  }

  private static void camera(int id, Camera camera, ByteBuffer bytes) {
    bytes.putInt(id).putInt(PINHOLE).putLong(camera.width()).putLong(camera.height());
    DoubleStream.of(camera.fx(), camera.fy(), camera.cx(), camera.cy()).forEach(bytes::putDouble);
  }

  /** It has a camera of its own, and no observations. */
  private static void image(int id, Pose pose, String name, ByteBuffer bytes) {
    Quaterniondc q = pose.rotation();
    Vector3dc t = pose.translation();
    bytes.putInt(id);
    DoubleStream.of(q.w(), q.x(), q.y(), q.z(), t.x(), t.y(), t.z()).forEach(bytes::putDouble);
    bytes.putInt(id).put(name.getBytes(StandardCharsets.UTF_8)).put((byte) 0).putLong(0);
  }

  /** Each has an error of 0 and an empty track. */
  private static void points(PointCloud points, Path file) {
    List<Column> xyz = PointLayer.XYZ.stream().map(points.table()::column).toList();
    IntUnaryOperator colours = points.colours();
    records(
        file,
        points.count(),
        (row, bytes) -> {
          bytes.putLong(row + 1L);
          for (int axis = 0; axis < 3; axis++) {
            bytes.putDouble(points.origin().get(axis) + xyz.get(axis).get(row));
          }
          int rgb = colours.applyAsInt(row);
          bytes
              .put((byte) (rgb >> 16))
              .put((byte) (rgb >> 8))
              .put((byte) rgb)
              .putDouble(0)
              .putLong(0);
        });
  }

  private interface Entry {
    void put(int index, ByteBuffer bytes);
  }

  private static void records(Path file, int count, Entry entry) {
    OutputFile.write(
        file,
        out -> {
          ByteBuffer bytes = ByteBuffer.allocate(1 << 12).order(ByteOrder.LITTLE_ENDIAN);
          out.write(bytes.putLong(count).array(), 0, Long.BYTES);
          for (int index = 0; index < count; index++) {
            entry.put(index, bytes.clear());
            out.write(bytes.array(), 0, bytes.position());
          }
        });
  }
}
