package org.stipple.scene;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/**
 * The digits of a cloud's file that its floats and bytes cannot hold, as working columns.
 *
 * <p>A position's rest is the number of steps from its float to its double. That is never more than
 * the float's own rounding, so work that changes the floats and knows of no rest does no harm.
 */
public final class Digits {
  private static final List<String> RESTS = List.of("_x rest", "_y rest", "_z rest");
  private static final List<String> DEEP = List.of("_red 16", "_green 16", "_blue 16");

  /** Half of the 2^29 doubles between two floats. */
  private static final int MOST_STEPS = 1 << 28;

  private Digits() {}

  public static boolean hasRest(Table table, int axis) {
    return table.has(RESTS.get(axis));
  }

  /** Each row's position along an axis, relative to the origin, with all its digits. */
  public static IntToDoubleFunction position(Table table, int axis) {
    Column floats = table.column(PointLayer.XYZ.get(axis));
    Column rest = table.columns().get(RESTS.get(axis));
    if (rest == null) {
      return floats::get;
    }
    return row -> {
      double value = floats.get(row);
      return value == 0 || !Double.isFinite(value)
          ? value
          : Double.longBitsToDouble(Double.doubleToRawLongBits(value) + rest.getInt(row));
    };
  }

  /** Replaces the positions along an axis. They get a rest only if one of them needs it. */
  public static Table withPosition(Table table, int axis, IntToDoubleFunction position) {
    Column.Builder floats = Column.builder(ScalarType.FLOAT32, table.rows());
    Column.Builder rest = Column.builder(ScalarType.INT32, table.rows());
    boolean needed = hasRest(table, axis);
    for (int row = 0; row < table.rows(); row++) {
      double value = position.applyAsDouble(row);
      long steps = Double.doubleToRawLongBits(value) - Double.doubleToRawLongBits((float) value);
      floats.set(row, value);
      rest.set(row, Math.clamp(steps, -MOST_STEPS, MOST_STEPS));
      needed |= steps != 0;
    }
    Table next = table.with(PointLayer.XYZ.get(axis), floats.build());
    return needed ? next.with(RESTS.get(axis), rest.build()).asWorking(RESTS) : next;
  }

  /** Maps a table as {@link Similarity#apply(Table)} does, in doubles if its file had them. */
  static Table moved(Table table, Similarity map) {
    Table next = map.apply(table);
    if (RESTS.stream().noneMatch(table::has) && Provenance.STORAGE.of(table).isEmpty()) {
      return next;
    }
    Matrix4d matrix = map.matrix();
    Vector3d point = new Vector3d();
    IntToDoubleFunction x = position(table, 0);
    IntToDoubleFunction y = position(table, 1);
    IntToDoubleFunction z = position(table, 2);
    for (int axis = 0; axis < 3; axis++) {
      int along = axis;
      next =
          withPosition(
              next,
              axis,
              row ->
                  matrix
                      .transformPosition(
                          point.set(
                              x.applyAsDouble(row), y.applyAsDouble(row), z.applyAsDouble(row)))
                      .get(along));
    }
    return next;
  }

  public static boolean hasDeepColour(Table table) {
    return DEEP.stream().anyMatch(table::has);
  }

  /** A channel in 0..65535: the file's own value, unless the row has another colour by now. */
  public static IntToDoubleFunction deepColour(Table table, int channel) {
    Column bytes = table.column(PointCloud.RGB.get(channel));
    Column deep = table.columns().get(DEEP.get(channel));
    return row ->
        deep != null && (deep.getInt(row) + 128) / 257 == bytes.getInt(row)
            ? deep.get(row)
            : 257 * bytes.get(row);
  }

  /** A channel's mean, in 0..255. */
  static double meanColour(Table table, int channel) {
    if (table.has(DEEP.get(channel))) {
      return IntStream.range(0, table.rows()).mapToDouble(deepColour(table, channel)).sum()
          / 257
          / table.rows();
    }
    long sum = 0;
    for (byte value : table.column(PointCloud.RGB.get(channel)).toBytes()) {
      sum += Byte.toUnsignedInt(value);
    }
    return (double) sum / table.rows();
  }

  /** Replaces a channel by values in 0..65535, which are kept if bytes cannot say them. */
  public static Table withDeepColour(Table table, int channel, IntToDoubleFunction values) {
    Column deep = Column.of(ScalarType.UINT16, table.rows(), values);
    Table next =
        table.with(
            PointCloud.RGB.get(channel),
            Column.of(ScalarType.UINT8, table.rows(), row -> deep.get(row) / 257));
    for (int row = 0; row < table.rows(); row++) {
      if (deep.getInt(row) % 257 != 0) {
        return next.with(DEEP.get(channel), deep).asWorking(DEEP);
      }
    }
    return next;
  }
}
