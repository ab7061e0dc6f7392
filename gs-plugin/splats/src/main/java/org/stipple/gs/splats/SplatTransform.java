package org.stipple.gs.splats;

import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniondc;
import org.stipple.scene.Column;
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
