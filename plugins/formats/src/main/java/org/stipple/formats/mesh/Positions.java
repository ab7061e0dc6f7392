package org.stipple.formats.mesh;

import java.io.IOException;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Clouds;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/**
 * A growing list of positions, as floats near an origin. The first of them choose that origin, so
 * that doubles are never held for all.
 */
public final class Positions {
  private static final int SAMPLE = 1 << 16;

  private List<Numbers> axes = Numbers.lists(3);
  private @Nullable Vector3dc origin;

  public void add(double x, double y, double z) throws IOException {
    if (origin == null) {
      axes.get(0).add(x);
      axes.get(1).add(y);
      axes.get(2).add(z);
      origin = size() == SAMPLE ? settle() : null;
    } else {
      axes.get(0).add((float) (x - origin.x()));
      axes.get(1).add((float) (y - origin.y()));
      axes.get(2).add((float) (z - origin.z()));
    }
  }

  public int size() {
    return axes.getFirst().size();
  }

  /** Moves them all, also those that are not finite, into a cloud. */
  public PointCloud drain() throws IOException {
    Vector3dc settled = origin == null ? settle() : origin;
    return new PointCloud(
        Numbers.drain(axes, PointLayer.XYZ, ScalarType.FLOAT32, Table.ofRows(size())), settled);
  }

  private Vector3dc settle() throws IOException {
    List<Numbers> doubles = axes;
    List<Column> columns =
        doubles.stream().map(axis -> Column.of(ScalarType.FLOAT64, size(), axis::get)).toList();
    Table sample = Clouds.table(size(), PointLayer.XYZ, columns);
    Vector3d chosen = Clouds.origin(sample);
    if (!Float.isFinite((float) chosen.length())) {
      // What a float cannot reach counts as not finite.
      chosen.zero();
    }
    axes = Numbers.lists(3);
    for (int axis = 0; axis < 3; axis++) {
      for (int row = 0; row < sample.rows(); row++) {
        axes.get(axis).add((float) (doubles.get(axis).get(row) - chosen.get(axis)));
      }
    }
    return chosen;
  }
}
