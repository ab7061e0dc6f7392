package org.stipple.gs.splats;

import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Similarity;
import org.stipple.scene.Table;

/**
 * Joins splat layers into one, at the first one's origin and with the highest degree among them.
 */
public final class SplatMerge {
  private SplatMerge() {}

  public static SplatLayer of(List<SplatLayer> layers) {
    SplatLayer first = layers.getFirst();
    if (layers.size() == 1) {
      return first;
    }
    int degree = layers.stream().mapToInt(SplatLayer::shDegree).max().orElseThrow();
    return first.withTable(
        layers.stream()
            .map(layer -> conformed(layer, degree, first.origin()))
            .reduce(Table::append)
            .orElseThrow());
  }

  /** A coefficient's column depends on the degree, so all of them are named anew. */
  private static Table conformed(SplatLayer layer, int degree, Vector3dc origin) {
    float[][] positions = layer.positions();
    new Similarity(1, new Quaterniond(), layer.origin().sub(origin, new Vector3d()))
        .apply(positions);
    Table table = layer.table().withFloats(PointLayer.XYZ, positions);
    Column zeros = Column.builder(ScalarType.FLOAT32, layer.count()).build();
    for (int k = 1; k <= Harmonics.restCount(degree); k++) {
      for (int channel = 0; channel < 3; channel++) {
        table =
            table.with(
                SplatLayer.harmonicName(degree, k, channel),
                k <= Harmonics.restCount(layer.shDegree()) ? layer.harmonic(k, channel) : zeros);
      }
    }
    return table;
  }
}
