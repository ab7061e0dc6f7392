package org.stipple.formats.cloud;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.Clouds;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Note;
import org.stipple.scene.Column;
import org.stipple.scene.Digits;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/**
 * Makes a cloud of a file's blocks of rows. Each block is brought into its final form at once, so
 * reading takes little more memory than the cloud does.
 *
 * <p>A block has x, y and z in the file's coordinates. Blocks may differ in their other columns.
 */
public final class CloudBuilder {
  private final Pipeline<Table> pipeline = new Pipeline<>(this::append);
  private @Nullable PointCloud cloud;
  private long seen;

  /** What says, so far, to what range the colours run. */
  private double brightest;

  private boolean fractional;
  private double factor = 1;

  public void add(Table block) throws IOException {
    pipeline.finish();
    append(block);
  }

  /** Adds a block that another core makes meanwhile. */
  public void submit(FileErrors.Work<Table> block) throws IOException {
    pipeline.submit(block);
  }

  /** Adds the records that come next, each block after a change. */
  public void addRecords(
      BinaryInput in,
      List<Field> fields,
      long count,
      int stride,
      UnaryOperator<Table> change,
      Progress progress)
      throws IOException {
    for (int left = in.checkedCount(count, stride); left > 0; ) {
      progress.advance("Reading", 1 - (double) left / count);
      int rows = Math.min(left, Limits.blockRows(stride));
      byte[] records = in.take((long) rows * stride).array();
      submit(() -> change.apply(Field.read(fields, records, rows, stride)));
      left -= rows;
    }
  }

  /** Says that colours run to 65,535, however dark they are. */
  public void deepColours() {
    brightest = 0xffff;
  }

  /** Whether the colours that {@link #build} found ran to 65,535. */
  public boolean hasDeepColours() {
    return factor < 1;
  }

  /** How many rows have been added, with those that are left out. */
  public long rows() throws IOException {
    pipeline.finish();
    return seen;
  }

  public PointCloud build(Path file, List<Note> notes) throws IOException {
    pipeline.finish();
    if (cloud == null) {
      return new PointCloud(
          Table.ofRows(0).withFloats(PointLayer.XYZ, new float[0], new float[0], new float[0]));
    }
    if (cloud.count() < seen) {
      notes.add(
          Note.warning(
              "%s: left out %d of %d rows, whose positions are missing or not finite"
                  .formatted(file, seen - cloud.count(), seen)));
    }
    return cloud;
  }

  private void append(Table block) throws IOException {
    Clouds.checkPositions(block.columns().keySet());
    seen += block.rows();
    Limits.rows(seen);
    Table table = withByteColours(block.keep(new PointCloud(block).finiteIn(PointLayer.XYZ)));
    PointCloud before = cloud == null || cloud.count() == 0 ? null : cloud;
    Vector3dc origin = before == null ? Clouds.origin(table) : before.origin();
    for (int axis = 0; axis < 3; axis++) {
      Column column = table.column(PointLayer.XYZ.get(axis));
      double offset = origin.get(axis);
      if (column.type() != ScalarType.FLOAT32 || offset != 0) {
        table = Digits.withPosition(table, axis, row -> column.get(row) - offset);
      }
    }
    // An empty start, so that rows need no column of ids.
    cloud =
        before == null
            ? new PointCloud(Table.ofRows(0).append(table), origin)
            : before.joined(before.withTable(table));
  }

  /** A brighter block can show that those before it were dark ones of a wider range. */
  private Table withByteColours(Table block) {
    List<String> names = Clouds.colourNames(block);
    if (names.isEmpty()) {
      return block;
    }
    List<Column> channels = names.stream().map(block::column).toList();
    brightest = Math.max(brightest, Clouds.brightest(channels));
    fractional |= channels.stream().anyMatch(channel -> !channel.type().isInteger());
    double next = Clouds.toBytes(brightest, fractional);
    if (next != factor && cloud != null && cloud.hasColour()) {
      Table old = cloud.table();
      cloud =
          cloud.withTable(
              scaled(old, PointCloud.RGB.stream().map(old::column).toList(), next / factor));
    }
    factor = next;
    return scaled(
        names.equals(PointCloud.RGB) ? block : block.without(names.toArray(String[]::new)),
        channels,
        factor);
  }

  private Table scaled(Table table, List<Column> channels, double by) {
    Table next = table;
    for (int channel = 0; channel < 3; channel++) {
      Column values = channels.get(channel);
      next =
          brightest > 256
              ? Digits.withDeepColour(next, channel, row -> 257 * by * values.get(row))
              : next.with(
                  PointCloud.RGB.get(channel),
                  by == 1 && values.type() == ScalarType.UINT8
                      ? values
                      : Column.of(ScalarType.UINT8, values.size(), row -> by * values.get(row)));
    }
    return next;
  }
}
