package org.stipple.gs.splats;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Similarity;
import org.stipple.scene.Table;

/** Moves, turns and scales splats so that they look the same from a camera that moves with them. */
public final class SplatTransform {
  private SplatTransform() {}

  /** The map acts on positions relative to the layer's origin. */
  public static SplatLayer apply(SplatLayer splats, Similarity map) {
    Table table = map.apply(splats.table());
    double growth = Math.log(map.scale());
    for (String name : growth == 0 ? List.<String>of() : SplatLayer.SCALE) {
      Column scale = table.column(name);
      table =
          table.with(
              name, Column.of(ScalarType.FLOAT32, scale.size(), row -> scale.get(row) + growth));
    }
    if (!map.turns()) {
      return splats.withTable(table);
    }
    Quaterniondc q = map.rotation();
    Vector3d axis = new Vector3d(q.x(), q.y(), q.z()).absolute();
    if (q.w() == 0 && axis.x + axis.y + axis.z == 1 && axis.length() == 1) {
      return splats.withTable(flipped(table, splats.shDegree(), axis.mul(2).sub(1, 1, 1)));
    }
    double[][] product = {
      {q.w(), -q.x(), -q.y(), -q.z()},
      {q.x(), q.w(), -q.z(), q.y()},
      {q.y(), q.z(), q.w(), -q.x()},
      {q.z(), -q.y(), q.x(), q.w()}
    };
    table = mix(table, SplatLayer.ROTATION, product, 0);
    double[][] turn = Harmonics.rotation(q);
    for (int band = 1; band <= splats.shDegree(); band++) {
      for (int channel = 0; channel < 3; channel++) {
        List<String> names = new ArrayList<>();
        for (int k = band * band; k < (band + 1) * (band + 1); k++) {
          names.add(SplatLayer.harmonicName(splats.shDegree(), k, channel));
        }
        table = mix(table, names, turn, band * band);
      }
    }
    return splats.withTable(table);
  }

  /**
   * Multiplies each axis by its sign, about the layer's origin. One negative sign makes a mirror
   * image.
   */
  public static SplatLayer flip(SplatLayer splats, Vector3dc signs) {
    Table table = splats.table();
    for (List<String> vector : List.of(PointLayer.XYZ, PointLayer.NORMAL)) {
      table =
          negated(table, IntStream.range(0, 3).filter(k -> signs.get(k) < 0).mapToObj(vector::get));
    }
    return splats.withTable(flipped(table, splats.shDegree(), signs));
  }

  /**
   * Rotations and harmonics under a flip of axes, where they only change sign. The splat's own axes
   * are flipped too, which leaves its shape alone and gives the numbers that other tools give.
   */
  private static Table flipped(Table table, int degree, Vector3dc signs) {
    double handedness = signs.x() * signs.y() * signs.z();
    Vector3d probe = new Vector3d(1, 2, 4).normalize();
    double[] before = Harmonics.basis(probe);
    double[] after = Harmonics.basis(probe.mul(signs));
    return negated(
        table,
        Stream.concat(
            IntStream.range(0, 3)
                .filter(axis -> signs.get(axis) * handedness < 0)
                .mapToObj(axis -> SplatLayer.ROTATION.get(axis + 1)),
            IntStream.range(3, 3 + 3 * Harmonics.restCount(degree))
                .filter(k -> before[k / 3] * after[k / 3] < 0)
                .mapToObj(k -> SplatLayer.harmonicName(degree, k / 3, k % 3))));
  }

  private static Table negated(Table table, Stream<String> names) {
    List<String> present = names.filter(table::has).toList();
    List<Column> negated =
        present.parallelStream().map(table::column).map(SplatTransform::negated).toList();
    Table next = table;
    for (int k = 0; k < present.size(); k++) {
      next = next.with(present.get(k), negated.get(k));
    }
    return next;
  }

  private static Column negated(Column column) {
    float[] values = column.toFloats();
    for (int row = 0; row < values.length; row++) {
      values[row] = 0 - values[row];
    }
    return Column.of(values);
  }

  /** Multiplies some columns by the square block of a matrix that starts at {@code first}. */
  private static Table mix(Table table, List<String> names, double[][] matrix, int first) {
    float[][] mixed = new float[names.size()][table.rows()];
    for (int from = 0; from < mixed.length; from++) {
      float[] values = table.column(names.get(from)).toFloats();
      for (int to = 0; to < mixed.length; to++) {
        float factor = (float) matrix[first + to][first + from];
        for (int row = 0; row < values.length; row++) {
          mixed[to][row] += factor * values[row];
        }
      }
    }
    return table.withFloats(names, mixed);
  }
}
