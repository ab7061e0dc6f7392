package org.stipple.gs.capture.layout;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Clouds;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.DepthMap;
import org.stipple.gs.capture.Photo;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.StippleException;
import org.stipple.scene.Table;

/** Makes a cloud of depth maps, with a point for each pixel, view after view. */
final class PointMaps {
  /** What a network gives for one view. Each part has the depth map's size. */
  @SuppressWarnings("ArrayRecordComponent") // Bulk data that is passed on, never compared.
  record Frame(
      Shot shot, DepthMap depth, @Nullable Picture picture, float @Nullable [] confidence) {}

  private PointMaps() {}

  /** The shots, with their pictures as photos. */
  static List<Shot> shots(List<Frame> frames, Path file) {
    return frames.parallelStream()
        .map(
            frame -> {
              Picture picture = frame.picture;
              return frame.shot.seeing(
                  picture == null
                      ? null
                      : new Photo(
                          Pictures.kept(
                              picture, Folders.resolve(file, frame.shot.name()).orElse(file)),
                          1),
                  frame.depth);
            })
        .toList();
  }

  static PointCloud cloud(List<Frame> frames, Path file, List<Note> notes, Progress progress) {
    long pixels = frames.stream().mapToLong(frame -> frame.depth.z().length).sum();
    long count =
        frames.stream()
            .map(frame -> frame.depth.z())
            .mapToLong(z -> IntStream.range(0, z.length).filter(pixel -> z[pixel] > 0).count())
            .sum();
    if (count > Integer.MAX_VALUE - 16) {
      throw new StippleException(
          file, count + " points are more than the 2,147,483,631 that Stipple can hold");
    }
    if (count < pixels) {
      notes.add(
          Note.info(
              file
                  + ": left out "
                  + (pixels - count)
                  + " of "
                  + pixels
                  + " pixels, which have no depth"));
    }
    Column.Builder[] columns = new Column.Builder[7];
    boolean coloured = frames.stream().allMatch(frame -> frame.picture != null);
    boolean confident = frames.stream().allMatch(frame -> frame.confidence != null);
    Arrays.setAll(
        columns,
        k -> Column.builder(k < 3 || k == 6 ? ScalarType.FLOAT32 : ScalarType.UINT8, (int) count));
    int row = 0;
    for (Frame frame : frames) {
      progress.advance("Lifting the depth maps", (double) row / Math.max(1, count));
      Camera camera = frame.depth.camera();
      Matrix4d toWorld = camera.pose().inverse().matrix();
      float[] z = frame.depth.z();
      for (int pixel = 0; pixel < z.length; pixel++) {
        if (z[pixel] > 0) {
          int x = pixel % camera.width();
          int y = pixel / camera.width();
          Vector3d point = toWorld.transformPosition(camera.ray(x + 0.5, y + 0.5).mul(z[pixel]));
          for (int k = 0; k < 3; k++) {
            columns[k].set(row, point.get(k));
            columns[3 + k].set(row, frame.picture == null ? 0 : frame.picture.channel(x, y, k));
          }
          columns[6].set(row++, frame.confidence == null ? 0 : frame.confidence[pixel]);
        }
      }
    }
    Table table = Table.ofRows((int) count);
    for (int k = 0; k < (coloured ? 6 : 3); k++) {
      table =
          table.with(k < 3 ? PointLayer.XYZ.get(k) : PointCloud.RGB.get(k - 3), columns[k].build());
    }
    return Clouds.of(
        confident ? table.with(Capture.CONFIDENCE, columns[6].build()) : table, file, notes);
  }
}
