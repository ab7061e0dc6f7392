package org.stipple.formats.mesh;

import java.util.Arrays;
import java.util.BitSet;
import org.joml.Vector3d;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/** Makes a file's normals fit for shading. */
public final class VertexNormals {
  /** A squared length this near to 1 is left alone, and its memory stays shared. */
  private static final double ROUNDING = 1e-6;

  private VertexNormals() {}

  /** For points, which have no triangles. */
  public static PointCloud mended(PointCloud points) {
    return mended(points, Column.of(new byte[0]));
  }

  /**
   * Normals get unit length. One that is zero or not finite is taken from its vertex's triangles,
   * and if all are, the columns go.
   */
  public static PointCloud mended(PointCloud vertices, Column corners) {
    Table table = vertices.table();
    if (!PointLayer.NORMAL.stream().allMatch(table::has)) {
      return vertices;
    }
    Column[] old =
        PointLayer.NORMAL.stream()
            .map(table::column)
            .map(c -> c.type() == ScalarType.FLOAT32 ? c : Column.of(c.toFloats()))
            .toArray(Column[]::new);
    Column.Builder[] normals = Arrays.stream(old).map(Column::edit).toArray(Column.Builder[]::new);
    BitSet missing = new BitSet();
    Vector3d normal = new Vector3d();
    for (int row = 0; row < table.rows(); row++) {
      normal.set(old[0].get(row), old[1].get(row), old[2].get(row));
      if (!(Math.abs(normal.lengthSquared() - 1) < ROUNDING) && !set(normals, row, normal)) {
        missing.set(row);
      }
    }
    if (missing.cardinality() == table.rows()) {
      return vertices.withTable(table.without(PointLayer.NORMAL.toArray(String[]::new)));
    }
    if (!missing.isEmpty()) {
      fill(normals, missing, vertices, corners);
    }
    for (int axis = 0; axis < 3; axis++) {
      table = table.with(PointLayer.NORMAL.get(axis), normals[axis].build());
    }
    return vertices.withTable(table);
  }

  private static void fill(
      Column.Builder[] normals, BitSet missing, PointCloud vertices, Column corners) {
    int[] rows = missing.stream().toArray();
    float[][] sums = new float[3][rows.length];
    for (int k = 0; k < corners.size(); k++) {
      if (missing.get(corners.getInt(k))) {
        int first = k - k % 3;
        Vector3d a = vertices.position(corners.getInt(first));
        Vector3d area =
            vertices
                .position(corners.getInt(first + 1))
                .sub(a)
                .cross(vertices.position(corners.getInt(first + 2)).sub(a));
        int sum = Arrays.binarySearch(rows, corners.getInt(k));
        for (int axis = 0; axis < 3; axis++) {
          sums[axis][sum] += (float) area.get(axis);
        }
      }
    }
    for (int k = 0; k < rows.length; k++) {
      if (!set(normals, rows[k], new Vector3d(sums[0][k], sums[1][k], sums[2][k]))) {
        set(normals, rows[k], new Vector3d(0, 0, 1));
      }
    }
  }

  /** Returns false, and sets nothing, if the vector has no direction. */
  private static boolean set(Column.Builder[] normals, int row, Vector3d vector) {
    boolean finite = vector.normalize().isFinite();
    for (int axis = 0; axis < 3 && finite; axis++) {
      normals[axis].set(row, vector.get(axis));
    }
    return finite;
  }
}
