package org.stipple.scene;

import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Points: positions, colours where there are any, and whatever other columns came with them. */
public record PointCloud(Table table, Vector3dc origin) implements PointLayer {
  /** The colour columns: unsigned bytes, sRGB. */
  public static final List<String> RGB = List.of("red", "green", "blue");

  private static final int UNCOLOURED = 0xc8c8c8;

  public PointCloud {
    XYZ.forEach(table::column);
  }

  public PointCloud(Table table) {
    this(table, new Vector3d());
  }

  @Override
  public String kind() {
    return "points";
  }

  @Override
  public PointCloud withTable(Table next) {
    return new PointCloud(next, origin);
  }

  @Override
  public PointCloud withOrigin(Vector3dc next) {
    return new PointCloud(table, next);
  }

  @Override
  public IntToDoubleFunction along(int axis) {
    return Digits.position(table, axis);
  }

  @Override
  public PointCloud moved(Similarity map) {
    return withTable(Digits.moved(table, map));
  }

  @Override
  public PointLayer mapped(Similarity map, Vector3dc newOrigin) {
    PointLayer next = PointLayer.super.mapped(map, newOrigin);
    return map.isIdentity() ? next : next.withTable(Provenance.moved(next.table()));
  }

  @Override
  public IntUnaryOperator colours() {
    if (!hasColour()) {
      return _ -> UNCOLOURED;
    }
    Column red = table.column("red");
    Column green = table.column("green");
    Column blue = table.column("blue");
    return row -> (red.getInt(row) << 16) | (green.getInt(row) << 8) | blue.getInt(row);
  }

  /** Points with no colour keep their grey beside those that have one. */
  @Override
  public PointCloud joined(PointLayer tail) {
    PointCloud other = (PointCloud) tail.withTable(Provenance.following(table, tail.table()));
    return withTable(
        hasColour() == other.hasColour()
            ? table.append(other.table)
            : coloured().append(other.coloured()));
  }

  private Table coloured() {
    Table next = table;
    for (String channel : hasColour() ? List.<String>of() : RGB) {
      next = next.with(channel, Column.of(ScalarType.UINT8, count(), _ -> UNCOLOURED & 0xff));
    }
    return next;
  }

  public boolean hasColour() {
    return RGB.stream().allMatch(table::has);
  }

  @Override
  public Map<String, Object> details() {
    if (!hasColour() || count() == 0) {
      return Map.of();
    }
    return Map.of(
        "meanRgb",
        IntStream.range(0, 3)
            .parallel()
            .mapToObj(channel -> Digits.meanColour(table, channel))
            .toList());
  }
}
