package org.stipple.formats.mesh;

import java.util.BitSet;
import org.joml.Vector3d;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;

/** Makes a file's normals fit for shading. */
public final class VertexNormals {
  private VertexNormals() {}

  /**
   * Normals get unit length. One that is zero or not finite is taken from its vertex's triangles,
   * and if all are, the columns go.
   */
  public static PointCloud mended(PointCloud vertices, int[] triangles) {
    if (!PointLayer.NORMAL.stream().allMatch(vertices.table()::has)) {
      return vertices;
    }
    float[][] normals =
        PointLayer.NORMAL.stream()
            .map(name -> vertices.table().column(name).toFloats())
            .toArray(float[][]::new);
    BitSet missing = new BitSet();
    for (int row = 0; row < vertices.count(); row++) {
      missing.set(row, !normalise(normals, row));
    }
    if (missing.cardinality() == vertices.count()) {
      return vertices.withTable(vertices.table().without(PointLayer.NORMAL.toArray(String[]::new)));
    }
    if (!missing.isEmpty()) {
      fill(normals, missing, vertices, triangles);
    }
    return vertices.withTable(vertices.table().withFloats(PointLayer.NORMAL, normals));
  }

  private static void fill(
      float[][] normals, BitSet missing, PointCloud vertices, int[] triangles) {
    missing.stream().forEach(row -> set(normals, row, new Vector3d()));
    for (int k = 0; k < triangles.length; k++) {
      if (missing.get(triangles[k])) {
        int first = k - k % 3;
        Vector3d a = vertices.position(triangles[first]);
        Vector3d area =
            vertices
                .position(triangles[first + 1])
                .sub(a)
                .cross(vertices.position(triangles[first + 2]).sub(a));
        set(normals, triangles[k], area.add(get(normals, triangles[k])));
      }
    }
    missing.stream()
        .filter(row -> !normalise(normals, row))
        .forEach(row -> set(normals, row, new Vector3d(0, 0, 1)));
  }

  private static boolean normalise(float[][] normals, int row) {
    Vector3d unit = get(normals, row).normalize();
    set(normals, row, unit);
    return unit.isFinite();
  }

  private static Vector3d get(float[][] axes, int row) {
    return new Vector3d(axes[0][row], axes[1][row], axes[2][row]);
  }

  private static void set(float[][] axes, int row, Vector3d value) {
    axes[0][row] = (float) value.x;
    axes[1][row] = (float) value.y;
    axes[2][row] = (float) value.z;
  }
}
