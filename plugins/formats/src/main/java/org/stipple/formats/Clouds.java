package org.stipple.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.stipple.scene.Column;
import org.stipple.scene.Percentiles;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/** Brings a table of points, as a file had it, into the form that a {@link PointCloud} has. */
public final class Clouds {
  private static final List<List<String>> COLOUR_NAMES =
      List.of(
          PointCloud.RGB,
          List.of("diffuse_red", "diffuse_green", "diffuse_blue"),
          List.of("r", "g", "b"));

  private Clouds() {}

  /**
   * Makes positions floats near an origin, and colours bytes. Points with no finite position are
   * dropped.
   */
  public static PointCloud of(Table table, Path file, List<Note> notes) {
    var _ = FileErrors.naming(file, () -> checkPositions(table.columns().keySet()));
    Table finite = dropUnless(table, new PointCloud(table).finiteIn(PointLayer.XYZ), file, notes);
    Vector3d origin = origin(finite);
    Table next = finite;
    for (int axis = 0; axis < 3; axis++) {
      Column column = finite.column(PointLayer.XYZ.get(axis));
      if (column.type() != ScalarType.FLOAT32) {
        double offset = origin.get(axis);
        next =
            next.with(
                PointLayer.XYZ.get(axis),
                Column.of(ScalarType.FLOAT32, column.size(), row -> column.get(row) - offset));
      }
    }
    return new PointCloud(withByteColours(next), origin);
  }

  /** Refuses columns that lack a position. */
  public static Collection<String> checkPositions(Collection<String> names) throws IOException {
    if (!names.containsAll(PointLayer.XYZ)) {
      throw new IOException("its points have no x, y and z, only " + String.join(", ", names));
    }
    return names;
  }

  public static Table table(int rows, List<String> names, List<Column> columns) {
    List<Table.Named> named =
        IntStream.range(0, names.size())
            .mapToObj(k -> new Table.Named(names.get(k), columns.get(k)))
            .toList();
    return new Table.Parts(rows, named, null, rows, List.of()).table();
  }

  /** The origin that suits finite positions. */
  public static Vector3d origin(Table table) {
    return new Vector3d(
        PointLayer.XYZ.stream()
            .map(table::column)
            .mapToDouble(column -> column.type() == ScalarType.FLOAT32 ? 0 : offset(table, column))
            .toArray());
  }

  /** The names under which a table has its colours, or none. */
  public static List<String> colourNames(Table table) {
    return COLOUR_NAMES.stream()
        .filter(set -> set.stream().allMatch(table::has))
        .findFirst()
        .orElse(List.of());
  }

  /** Drops the rows that are not finite, with a warning. */
  public static Table dropUnless(Table table, IntPredicate finite, Path file, List<Note> notes) {
    Table kept = table.keep(finite);
    if (kept.rows() < table.rows()) {
      notes.add(
          Note.warning(
              file
                  + ": left out "
                  + (table.rows() - kept.rows())
                  + " of "
                  + table.rows()
                  + " rows, whose values are not finite"));
    }
    return kept;
  }

  /** Doubles get an origin when they lie far out, and far for their extent. */
  private static double offset(Table table, Column column) {
    double middle = Percentiles.of(column.size(), column::get, 0.5);
    if (!(Math.abs(middle) > PointLayer.FAR)) {
      return 0;
    }
    double extent =
        PointLayer.XYZ.stream()
            .map(table::column)
            .mapToDouble(
                c ->
                    Percentiles.of(c.size(), c::get, 0.99) - Percentiles.of(c.size(), c::get, 0.01))
            .max()
            .orElseThrow();
    return Math.abs(middle) > 16 * extent ? Math.rint(middle) : 0;
  }

  /** Colours under any of their usual names become the bytes red, green and blue. */
  public static Table withByteColours(Table table) {
    List<String> names = colourNames(table);
    if (names.isEmpty()
        || (names.equals(PointCloud.RGB)
            && names.stream().allMatch(name -> table.column(name).type() == ScalarType.UINT8))) {
      return table;
    }
    double factor = toBytes(names.stream().map(table::column).toList());
    Table next = table.without(names.toArray(String[]::new));
    for (int channel = 0; channel < 3; channel++) {
      Column column = table.column(names.get(channel));
      next =
          next.with(
              PointCloud.RGB.get(channel),
              Column.of(ScalarType.UINT8, column.size(), row -> factor * column.get(row)));
    }
    return next;
  }

  /**
   * The factor that brings channels into 0..255. Floats usually run to 1, a little past it after
   * filtering; 16-bit fields often hold 8-bit values.
   */
  public static double toBytes(List<Column> channels) {
    return toBytes(brightest(channels), !channels.getFirst().type().isInteger());
  }

  public static double toBytes(double brightest, boolean fractional) {
    return fractional && brightest < 2 ? 255 : brightest > 256 ? 1 / 257.0 : 1;
  }

  /** The greatest finite value, and at least 0. Bytes count as 255, since their range is known. */
  public static double brightest(List<Column> channels) {
    double brightest = 0;
    for (Column channel : channels) {
      if (channel.type() == ScalarType.UINT8) {
        brightest = Math.max(brightest, 255);
        continue;
      }
      boolean finite = channel.span().isFinite();
      brightest = finite ? Math.max(brightest, channel.span().high()) : brightest;
      for (int row = 0; row < channel.size() && !finite; row++) {
        double value = channel.get(row);
        brightest = value > brightest && value < Double.POSITIVE_INFINITY ? value : brightest;
      }
    }
    return brightest;
  }
}
