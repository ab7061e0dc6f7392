package org.stipple.scene;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A layer with a position for each row of a table. Tools that work through it work on every such
 * kind.
 */
public interface PointLayer extends Layer {
  /** The float columns that hold positions, relative to {@link #origin}. */
  List<String> XYZ = List.of("x", "y", "z");

  /** The columns of a unit normal, where there is one. */
  List<String> NORMAL = List.of("nx", "ny", "nz");

  /** Positions further out than this may need an origin. */
  double FAR = 1000;

  Table table();

  /** What is added to a row's position to give the coordinates in the file that it came from. */
  Vector3dc origin();

  /** A layer of the same kind and origin, with other rows or columns. */
  PointLayer withTable(Table table);

  /** The same columns, about another origin. */
  PointLayer withOrigin(Vector3dc origin);

  /** Each row's own colour, as {@code 0xRRGGBB}. */
  IntUnaryOperator colours();

  /**
   * How far its rows reach when they are drawn in a style, or empty if they are drawn as points.
   */
  default Optional<Blobs> blobs(String style) {
    return Optional.empty();
  }

  /**
   * Maps every row, and turns whatever has a direction. The map acts on positions relative to the
   * origin.
   */
  default PointLayer moved(Similarity map) {
    return withTable(map.apply(table()));
  }

  /** Its rows, and then those of a layer of the same kind and origin. */
  default PointLayer joined(PointLayer tail) {
    return withTable(table().append(tail.table()));
  }

  /** Each row's position along an axis, relative to the origin, with all the digits it has. */
  default IntToDoubleFunction along(int axis) {
    return table().column(XYZ.get(axis))::get;
  }

  /** A row's position in the coordinates of the file. */
  default Vector3d position(int row) {
    return new Vector3d(
            along(0).applyAsDouble(row), along(1).applyAsDouble(row), along(2).applyAsDouble(row))
        .add(origin());
  }

  /** The same layer after a map of the file's coordinates, about a new origin. */
  default PointLayer mapped(Similarity map, Vector3dc newOrigin) {
    return map.isIdentity() && newOrigin.equals(origin(), 0)
        ? this
        : moved(new Similarity(map.scale(), map.rotation(), map.apply(origin()).sub(newOrigin)))
            .withOrigin(newOrigin);
  }

  /** The same, about an origin that keeps the floats' precision. */
  @Override
  default PointLayer mapped(Similarity map) {
    Vector3d moved = map.apply(origin());
    return mapped(map, origin().length() == 0 && moved.length() <= FAR ? origin() : moved);
  }

  /**
   * Changes some rows, as a layer of their own, and leaves the others. The change must keep their
   * number.
   */
  default PointLayer changed(Rows rows, UnaryOperator<PointLayer> change) {
    if (rows.count() == count()) {
      return change.apply(this);
    }
    int[] chosen = rows.stream().toArray();
    Table before = table().gather(chosen);
    return withTable(table().scatter(chosen, before, change.apply(withTable(before)).table()));
  }

  default PointLayer only(Rows rows) {
    return rows.count() == count() ? this : withTable(table().gather(rows.stream().toArray()));
  }

  @Override
  default int count() {
    return table().rows();
  }

  /** A copy of the positions relative to the origin, as {@code [axis][row]}. */
  default float[][] positions() {
    return XYZ.stream().map(axis -> table().column(axis).toFloats()).toArray(float[][]::new);
  }

  /**
   * The depth up to which a still leaves things out, for an eye in the file's coordinates: 0.01, as
   * is usual, and less in a scene so small that this would cut into it.
   */
  default double nearPlane(Vector3dc eye) {
    Vector3d local = eye.sub(origin(), new Vector3d());
    List<Column> xyz = XYZ.stream().map(table()::column).toList();
    int stride = count() / 1024 + 1;
    double distance =
        Percentiles.of(
            count() / stride,
            i ->
                local.distance(
                    xyz.get(0).get(i * stride),
                    xyz.get(1).get(i * stride),
                    xyz.get(2).get(i * stride)),
            0.5);
    return distance > 0 && distance < 1 ? 0.01 * distance : 0.01;
  }

  /** Whether every one of these columns is finite in a row. */
  default IntPredicate finiteIn(List<String> names) {
    Column[] columns =
        names.stream()
            .map(table()::column)
            .filter(column -> !column.span().isFinite())
            .toArray(Column[]::new);
    return row -> {
      for (Column column : columns) {
        if (!Float.isFinite(column.getFloat(row))) {
          return false;
        }
      }
      return true;
    };
  }

  @Override
  default Optional<Bounds> bounds() {
    Vector3d min = new Vector3d();
    Vector3d max = new Vector3d();
    for (int axis = 0; axis < 3; axis++) {
      IntToDoubleFunction position = along(axis);
      Span span = table().column(XYZ.get(axis)).span();
      boolean known = span.isFinite() && !Digits.hasRest(table(), axis);
      double low = known ? span.low() : Double.POSITIVE_INFINITY;
      double high = known ? span.high() : Double.NEGATIVE_INFINITY;
      for (int row = 0; row < count() && !known; row++) {
        double value = position.applyAsDouble(row);
        low = value < low ? value : low;
        high = value > high ? value : high;
      }
      min.setComponent(axis, low);
      max.setComponent(axis, high);
    }
    return count() == 0
        ? Optional.empty()
        : Optional.of(new Bounds(min.add(origin()), max.add(origin())));
  }
}
