package org.stipple.gs.capture.layout;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.stipple.formats.Clouds;
import org.stipple.formats.Note;
import org.stipple.formats.gltf.Accessor;
import org.stipple.formats.gltf.Gltf;
import org.stipple.formats.mesh.Numbers;
import org.stipple.formats.mesh.Parts;
import org.stipple.formats.mesh.Polygons;
import org.stipple.formats.mesh.Surface;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;
import tools.jackson.databind.JsonNode;

/**
 * The scene of a demo's GLB. If it was saved as a mesh, the points are the vertices that its
 * triangles use.
 */
record DemoGeometry(PointCloud points, Optional<MeshLayer> mesh) {
  static DemoGeometry read(Gltf gltf, JsonNode primitive, List<Note> notes) throws IOException {
    JsonNode attributes = primitive.path("attributes");
    Accessor positions = vectors(gltf, gltf.entry("accessors", attributes.path("POSITION")));
    int count = positions.count();
    Table table = Table.ofRows(count);
    for (int k = 0; k < 3; k++) {
      int axis = k;
      table =
          table.with(
              PointLayer.XYZ.get(k),
              Column.of(ScalarType.FLOAT32, count, row -> positions.get(row, axis)));
    }
    if (attributes.has("COLOR_0")) {
      Accessor colours = vectors(gltf, gltf.entry("accessors", attributes.path("COLOR_0")));
      if (colours.count() < count) {
        throw Gltf.damaged("it has fewer colours than points");
      }
      for (int k = 0; k < 3; k++) {
        int channel = k;
        table =
            table.with(
                PointCloud.RGB.get(k),
                Column.of(ScalarType.UINT8, count, row -> 255 * colours.get(row, channel)));
      }
    }
    if (!primitive.has("indices")) {
      return new DemoGeometry(Clouds.of(table, gltf.file, notes), Optional.empty());
    }
    Accessor indices = Accessor.of(gltf, gltf.entry("accessors", primitive.path("indices")), false);
    Numbers corners = new Numbers();
    BitSet used = new BitSet();
    for (int k = 0; k < indices.count() / 3 * 3; k++) {
      int corner = Polygons.checked(indices.get(k, 0), count);
      corners.add(corner);
      used.set(corner);
    }
    Surface surface =
        new Surface(new PointCloud(table), count, Polygons.triangles(corners), gltf.file, notes);
    MeshPart part = Parts.bare(surface.vertices(), surface.triangles(Progress.NONE));
    return new DemoGeometry(
        Clouds.of(table.keep(used::get), gltf.file, notes),
        Optional.of(Parts.layer(List.of(part), new Vector3d(0, -1, 0))));
  }

  static Accessor vectors(Gltf gltf, JsonNode json) throws IOException {
    Accessor accessor = Accessor.of(gltf, json, true);
    if (accessor.width() < 3) {
      throw Gltf.damaged("its positions or colours have fewer than three numbers each");
    }
    return accessor;
  }
}
