package org.stipple.formats.cloud;

import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.stipple.formats.LayerWriter;
import org.stipple.formats.Note;
import org.stipple.scene.Column;
import org.stipple.scene.Digits;
import org.stipple.scene.Layer;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Provenance;

/** A writer of point clouds that keeps all their digits. */
public interface CloudWriter extends LayerWriter {
  /** A field, and its value in each row. */
  record Output(Field field, IntToDoubleFunction values) {}

  /** Makes the bytes of the rows {@code from} up to {@code to}, on any thread. */
  interface Encoder {
    byte[] encode(int from, int to);
  }

  List<Note> writeCloud(PointCloud cloud, OutputStream out, Progress progress) throws IOException;

  @Override
  default boolean writes(Class<? extends Layer> kind) {
    return kind == PointCloud.class;
  }

  @Override
  default boolean readsWorking() {
    return true;
  }

  @Override
  default List<Note> write(Layer layer, OutputStream out, Progress progress) throws IOException {
    return writeCloud((PointCloud) layer, out, progress);
  }

  /** Each row's coordinate along an axis, with the origin. */
  static IntToDoubleFunction coordinates(PointCloud cloud, int axis) {
    IntToDoubleFunction local = cloud.along(axis);
    double origin = cloud.origin().get(axis);
    return row -> local.applyAsDouble(row) + origin;
  }

  /** Whether its floats alone would lose something. */
  static boolean needsDoubles(PointCloud cloud) {
    return cloud.origin().length() > 0
        || IntStream.range(0, 3).anyMatch(axis -> Digits.hasRest(cloud.table(), axis));
  }

  /** The columns that users know, but for positions and colours. */
  static Map<String, Column> attributes(PointCloud cloud) {
    Map<String, Column> columns = new LinkedHashMap<>(cloud.table().withoutWorking().columns());
    PointLayer.XYZ.forEach(columns::remove);
    if (cloud.hasColour()) {
      PointCloud.RGB.forEach(columns::remove);
    }
    return columns;
  }

  /** The warning of a format that has no place for a coordinate system, if there is one. */
  static List<Note> withoutSystem(PointCloud cloud, String format) {
    return Provenance.SYSTEM.of(cloud.table()).stream().anyMatch(fact -> fact.rowsInPlace() > 0)
        ? List.of(Note.info(format + " has no place for the coordinate system; LAS keeps it"))
        : List.of();
  }

  static void writeRecords(
      List<Output> outputs, int rows, int stride, OutputStream out, Progress progress)
      throws IOException {
    writeBlocks(
        rows,
        stride,
        (from, to) -> {
          byte[] records = new byte[(to - from) * stride];
          for (Output output : outputs) {
            for (int row = from; row < to; row++) {
              output.field.set(records, (row - from) * stride, output.values.applyAsDouble(row));
            }
          }
          return records;
        },
        out,
        progress);
  }

  static void writeBlocks(
      int rows, int bytesEach, Encoder encoder, OutputStream out, Progress progress)
      throws IOException {
    Pipeline<byte[]> pipeline = new Pipeline<>(out::write);
    for (int first = 0; first < rows; ) {
      progress.advance("Writing", (double) first / rows);
      int from = first;
      int to = from + Math.min(rows - from, Limits.blockRows(bytesEach));
      pipeline.submit(() -> encoder.encode(from, to));
      first = to;
    }
    pipeline.finish();
  }
}
