package org.stipple.formats.gltf;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix3d;
import org.joml.Matrix3x2dc;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.MeshPart;
import org.stipple.scene.mesh.Srgb;

/** Joins placed primitives that have the same attributes, in the file's coordinates. */
final class Batch {
  private record Instance(Primitive primitive, Matrix4dc matrix) {}

  private final List<Instance> instances = new ArrayList<>();
  private final Map<String, Column.Builder> columns = new LinkedHashMap<>();
  private int vertices;
  private int corners;

  void add(Primitive primitive, Matrix4dc matrix) throws IOException {
    instances.add(new Instance(primitive, matrix));
    vertices = Placements.checked((long) vertices + primitive.rows.length);
    corners = Placements.checked((long) corners + primitive.triangles.length);
  }

  /** Three rows of {@link #table} for each triangle. A mirror would turn them inside out. */
  int[] triangles() {
    int[] triangles = new int[corners];
    int next = 0;
    int first = 0;
    for (Instance instance : instances) {
      int[] own = instance.primitive().triangles;
      int swap = instance.matrix().determinant3x3() < 0 ? 1 : 0;
      for (int k = 0; k < own.length; k += 3) {
        triangles[next++] = first + own[k];
        triangles[next++] = first + own[k + 1 + swap];
        triangles[next++] = first + own[k + 2 - swap];
      }
      first += instance.primitive().rows.length;
    }
    return triangles;
  }

  /** Positions are doubles, since a node may carry them far from the origin. */
  Table table(Matrix3x2dc uvMap, Progress progress) {
    int first = 0;
    for (Instance instance : instances) {
      progress.advance("Reading", (double) first / Math.max(1, vertices));
      Primitive primitive = instance.primitive();
      Matrix4dc matrix = instance.matrix();
      vectors(
          PointLayer.XYZ, ScalarType.FLOAT64, primitive.positions, primitive.rows, first, matrix);
      if (primitive.normals != null) {
        vectors(
            PointLayer.NORMAL,
            ScalarType.FLOAT32,
            primitive.normals,
            primitive.rows,
            first,
            forNormals(matrix));
      }
      if (primitive.colours != null) {
        colours(primitive.colours, primitive.rows, first, primitive.hasLinearColours());
      }
      if (primitive.uvs != null) {
        uvs(primitive.uvs, primitive.rows, first, uvMap);
      }
      first += primitive.rows.length;
    }
    Table table = Table.ofRows(vertices);
    for (Map.Entry<String, Column.Builder> column : columns.entrySet()) {
      table = table.with(column.getKey(), column.getValue().build());
    }
    columns.clear();
    return table;
  }

  /** Cofactors are the inverse transpose times the determinant, and exist for a flat scale too. */
  private static Matrix4d forNormals(Matrix4dc matrix) {
    return new Matrix4d(
        new Matrix3d(matrix).cofactor().scale(matrix.determinant3x3() < 0 ? -1 : 1));
  }

  private void vectors(
      List<String> names, ScalarType type, Accessor source, int[] rows, int first, Matrix4dc map) {
    Column.Builder[] axes =
        names.stream().map(name -> column(name, type)).toArray(Column.Builder[]::new);
    Vector3d value = new Vector3d();
    for (int k = 0; k < rows.length; k++) {
      map.transformPosition(
          source.get(rows[k], 0), source.get(rows[k], 1), source.get(rows[k], 2), value);
      for (int axis = 0; axis < 3; axis++) {
        axes[axis].set(first + k, value.get(axis));
      }
    }
  }

  private void colours(Accessor source, int[] rows, int first, boolean linear) {
    for (int channel = 0; channel < source.width(); channel++) {
      Column.Builder column =
          column(channel < 3 ? PointCloud.RGB.get(channel) : MeshPart.ALPHA, ScalarType.UINT8);
      for (int k = 0; k < rows.length; k++) {
        double value = source.get(rows[k], channel);
        column.set(first + k, 255 * (channel < 3 && linear ? Srgb.fromLinear(value) : value));
      }
    }
  }

  private void uvs(Accessor source, int[] rows, int first, Matrix3x2dc map) {
    Column.Builder across = column(MeshPart.UV.get(0), ScalarType.FLOAT32);
    Column.Builder down = column(MeshPart.UV.get(1), ScalarType.FLOAT32);
    Vector2d place = new Vector2d();
    for (int k = 0; k < rows.length; k++) {
      map.transformPosition(source.get(rows[k], 0), source.get(rows[k], 1), place);
      across.set(first + k, place.x);
      down.set(first + k, place.y);
    }
  }

  private Column.Builder column(String name, ScalarType type) {
    return columns.computeIfAbsent(name, _ -> Column.builder(type, vertices));
  }
}
