package org.stipple.formats.gltf;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Matrix4dc;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.stipple.formats.mesh.Numbers;
import org.stipple.formats.mesh.Positions;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.MeshPart;
import org.stipple.scene.mesh.Srgb;

/** Joins placed primitives that have the same attributes, in the file's coordinates. */
final class Batch {
  private static final int REPORTED_ROWS = 1 << 16;

  /** Three rows of the vertices for each triangle. */
  final Numbers corners = new Numbers();

  private final Materials.Mapping mapping;
  private final boolean linear;
  private final Positions positions = new Positions();
  private final List<Numbers> normals = Numbers.lists(3);
  private final List<Numbers> colours = Numbers.lists(4);
  private final List<Numbers> uvs = Numbers.lists(2);

  Batch(Gltf gltf, Materials.Mapping mapping) {
    this.mapping = mapping;
    // The format says that colours are linear, but trimesh, which MASt3R and its kin write with,
    // stores sRGB values.
    linear = !gltf.root.path("asset").path("generator").asString("").contains("trimesh");
  }

  void add(Primitive primitive, Matrix4dc matrix, Progress progress) throws IOException {
    // A mirror would turn the triangles inside out.
    boolean mirrored = matrix.determinant3x3() < 0;
    primitive.triangles(positions.size(), mirrored, corners);
    Accessor xyz = primitive.positions;
    Vector3d place = new Vector3d();
    for (int row = 0; row < xyz.count(); row++) {
      if (row % REPORTED_ROWS == 0) {
        progress.advance("Reading", (double) row / xyz.count());
      }
      matrix.transformPosition(xyz.get(row, 0), xyz.get(row, 1), xyz.get(row, 2), place);
      positions.add(place.x, place.y, place.z);
    }
    Accessor facing = primitive.attribute("NORMAL", 3);
    if (facing != null) {
      // Cofactors are the inverse transpose times the determinant, and exist for a flat scale too.
      normals(facing, new Matrix3d(matrix).cofactor().scale(mirrored ? -1 : 1));
    }
    Accessor rgba = primitive.attribute("COLOR_0", 3);
    if (rgba != null) {
      colours(rgba);
    }
    Accessor uv = primitive.attribute("TEXCOORD_" + mapping.set(), 2);
    if (uv != null) {
      uvs(uv);
    }
  }

  /** Moves the vertices, also those that are not finite, into a cloud. */
  PointCloud drain() throws IOException {
    PointCloud cloud = positions.drain();
    List<String> rgba = new ArrayList<>(PointCloud.RGB);
    rgba.add(MeshPart.ALPHA);
    Table table = Numbers.drain(normals, PointLayer.NORMAL, ScalarType.FLOAT32, cloud.table());
    table = Numbers.drain(colours, rgba, ScalarType.UINT8, table);
    return cloud.withTable(Numbers.drain(uvs, MeshPart.UV, ScalarType.FLOAT32, table));
  }

  private void normals(Accessor source, Matrix3dc map) throws IOException {
    Vector3d normal = new Vector3d();
    for (int row = 0; row < source.count(); row++) {
      map.transform(source.get(row, 0), source.get(row, 1), source.get(row, 2), normal).normalize();
      for (int axis = 0; axis < 3; axis++) {
        normals.get(axis).add((float) normal.get(axis));
      }
    }
  }

  private void colours(Accessor source) throws IOException {
    for (int row = 0; row < source.count(); row++) {
      for (int channel = 0; channel < Math.min(4, source.width()); channel++) {
        double value = source.get(row, channel);
        double encoded = channel < 3 && linear ? Srgb.fromLinear(value) : value;
        colours.get(channel).add(Math.clamp(Math.round(255 * encoded), 0, 255));
      }
    }
  }

  private void uvs(Accessor source) throws IOException {
    Vector2d place = new Vector2d();
    for (int row = 0; row < source.count(); row++) {
      mapping.map().transformPosition(source.get(row, 0), source.get(row, 1), place);
      uvs.get(0).add((float) place.x);
      uvs.get(1).add((float) place.y);
    }
  }
}
