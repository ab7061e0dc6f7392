package org.stipple.formats.gltf;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector4d;
import org.stipple.formats.LayerWriter;
import org.stipple.formats.Note;
import org.stipple.formats.mesh.Exports;
import org.stipple.formats.mesh.VertexNormals;
import org.stipple.scene.Column;
import org.stipple.scene.Layer;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;
import org.stipple.scene.mesh.Srgb;

/** Writes meshes, with their materials and textures, and point clouds as GLB. */
public final class GlbWriter implements LayerWriter {
  private static final Column NO_CORNERS = Column.builder(ScalarType.INT32, 0).build();
  private static final double[] LINEAR =
      IntStream.range(0, 256).mapToDouble(value -> Srgb.toLinear(value / 255.0)).toArray();

  @Override
  public String extension() {
    return "glb";
  }

  @Override
  public boolean writes(Class<? extends Layer> kind) {
    return kind == MeshLayer.class || kind == PointCloud.class;
  }

  @Override
  public List<Note> write(Layer layer, OutputStream out, Progress progress) throws IOException {
    boolean hangs =
        layer instanceof MeshLayer mesh && mesh.up().maxComponent() == 1 && mesh.up().y() < 0;
    List<Note> notes = new ArrayList<>(write(List.of(layer), hangs, out, progress));
    if (hangs) {
      notes.add(Note.info("The mesh's up is -y and glTF's is +y, so it takes a half turn about z"));
    }
    return notes;
  }

  /**
   * Writes meshes and clouds as one scene, and returns what users should know.
   *
   * @param halfTurn whether x and y change sign, which stands up a scene whose y points down
   */
  public static List<Note> write(
      List<? extends Layer> layers, boolean halfTurn, OutputStream out, Progress progress)
      throws IOException {
    return write(layers, halfTurn, picture -> Exports.png(picture, progress), out, progress);
  }

  /** The same, with each texture as the PNG or JPEG that an encoder makes of it. */
  public static List<Note> write(
      List<? extends Layer> layers,
      boolean halfTurn,
      Function<Picture, byte[]> encoder,
      OutputStream out,
      Progress progress)
      throws IOException {
    Vector3dc signs = halfTurn ? new Vector3d(-1, -1, 1) : new Vector3d(1);
    List<List<MeshPart>> meshes = layers.stream().map(GlbWriter::parts).toList();
    List<MeshPart> all = meshes.stream().flatMap(List::stream).toList();
    Glb glb = new Glb();
    GlbMaterials materials = new GlbMaterials(glb, Exports.encoded(all, encoder));
    for (List<MeshPart> parts : meshes) {
      Map<Vector3d, List<Map<String, Object>>> byOrigin = new LinkedHashMap<>();
      for (MeshPart part : parts) {
        Map<String, Object> primitive = primitive(glb, part, signs);
        primitive.put("material", materials.of(part.finish()));
        byOrigin
            .computeIfAbsent(new Vector3d(part.vertices().origin()), _ -> new ArrayList<>())
            .add(primitive);
      }
      byOrigin.forEach(
          (origin, primitives) -> glb.place(primitives, origin.mul(signs, new Vector3d())));
    }
    glb.write(out, progress.part(0.3, 1));
    return Exports.leftOut("A GLB", Exports.otherColumns(all, MeshPart.ALPHA));
  }

  /** A cloud is a part with no corners. */
  private static List<MeshPart> parts(Layer layer) {
    if (layer instanceof PointCloud cloud) {
      Finish finish = cloud.hasColour() ? Finish.of(new Vector4d(1), null, false) : Finish.PLAIN;
      return cloud.count() == 0 ? List.of() : List.of(new MeshPart(cloud, NO_CORNERS, finish));
    }
    return Exports.parts((MeshLayer) layer);
  }

  private static Map<String, Object> primitive(Glb glb, MeshPart part, Vector3dc signs)
      throws IOException {
    Table table = VertexNormals.mended(part.vertices(), part.corners()).table();
    Map<String, Object> attributes =
        Glb.object("POSITION", glb.positions(vectors(table, PointLayer.XYZ, signs)));
    if (PointLayer.NORMAL.stream().allMatch(table::has)) {
      attributes.put(
          "NORMAL", glb.attribute(vectors(table, PointLayer.NORMAL, signs), ScalarType.FLOAT32));
    }
    if (MeshPart.UV.stream().allMatch(table::has)) {
      Accessor uv = vectors(table, MeshPart.UV, new Vector3d(1));
      Accessor.Values finite = (row, k) -> Exports.finite(uv.get(row, k));
      attributes.put(
          "TEXCOORD_0", glb.attribute(new Accessor(uv.count(), 2, finite), ScalarType.FLOAT32));
    }
    if (part.vertices().hasColour() || table.has(MeshPart.ALPHA)) {
      // Eight bits of linear light would band the shadows.
      attributes.put("COLOR_0", glb.attribute(colours(part.vertices()), ScalarType.UINT16));
    }
    Map<String, Object> primitive = Glb.object("attributes", attributes);
    Column corners = part.corners();
    if (corners.size() == 0) {
      primitive.put("mode", Primitive.POINTS);
    } else {
      Accessor indices = new Accessor(corners.size(), 1, (row, _) -> corners.get(row));
      primitive.put("indices", glb.indices(indices, table.rows()));
    }
    return primitive;
  }

  private static Accessor vectors(Table table, List<String> names, Vector3dc signs) {
    Column[] axes = names.stream().map(table::column).toArray(Column[]::new);
    return new Accessor(table.rows(), axes.length, (row, k) -> signs.get(k) * axes[k].get(row));
  }

  private static Accessor colours(PointCloud vertices) {
    Column alpha = vertices.table().columns().get(MeshPart.ALPHA);
    Column[] rgb =
        vertices.hasColour()
            ? PointCloud.RGB.stream().map(vertices.table()::column).toArray(Column[]::new)
            : new Column[0];
    return new Accessor(
        vertices.count(),
        alpha == null ? 3 : 4,
        (row, k) ->
            k == 3 && alpha != null
                ? alpha.get(row) / 255
                : k < rgb.length ? LINEAR[rgb[k].getInt(row) & 0xff] : 1);
  }
}
