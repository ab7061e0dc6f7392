package org.stipple.formats.obj;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.stipple.formats.Clouds;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.mesh.Numbers;
import org.stipple.formats.mesh.Parts;
import org.stipple.formats.mesh.Surface;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.MeshPart;

/** Reads an OBJ as a part for each material, or as a cloud if it has no faces. */
public final class ObjReader implements LayerReader {
  private static final Pattern START =
      Pattern.compile("(\u00ef\u00bb\u00bf)?\\s*+(#|(mtllib|usemtl|[ogsf]|v[tn]?)\\s)");
  private static final Pattern VERTEX =
      Pattern.compile("(?m)^(\u00ef\u00bb\u00bf)?[ \t]*+v([ \t]++[-+.\\d][-+.\\deE]*+){3}");

  /** For a vertex with no colour among those that have one. */
  private static final double GREY = 200;

  @Override
  public String description() {
    return "OBJ meshes and clouds";
  }

  /** The first vertex may lie beyond the head, so the name counts too. */
  @Override
  public Match match(Path source, String head) {
    return START.matcher(head).lookingAt()
            && head.indexOf(0) < 0
            && (Formats.nameOf(source).toLowerCase(Locale.ROOT).endsWith(".obj")
                || VERTEX.matcher(head).find())
        ? Match.GENERAL
        : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    List<Note> notes = new ArrayList<>();
    ObjText text = ObjText.read(source, progress.part(0, 0.8));
    if (text.positions.size() == 0) {
      throw new IOException("the OBJ has no vertices");
    }
    if (text.linesAndCurves > 0) {
      notes.add(Note.warning(source + ": lines and curves left out: " + text.linesAndCurves));
    }
    Table vertices = vertices(text);
    if (!text.groups.isEmpty()) {
      return Imported.of(
          source,
          Parts.layer(parts(text, vertices, source, notes, progress.part(0.8, 1)), Parts.Y_UP),
          notes);
    }
    if (text.normals.size() == text.positions.size()) {
      vertices = withNormals(vertices, text, IntStream.range(0, vertices.rows()).toArray());
    }
    return Imported.of(source, Clouds.of(vertices, source, notes), notes);
  }

  private static Table vertices(ObjText text) throws IOException {
    Table table = text.positions.table(PointLayer.XYZ, ScalarType.FLOAT64);
    if (text.colours.size() == 0) {
      return table;
    }
    while (text.colours.size() < text.positions.size()) {
      text.colours.add(Double.NaN);
    }
    Table colours = text.colours.table(PointCloud.RGB, ScalarType.FLOAT32);
    double factor = Clouds.toBytes(List.copyOf(colours.columns().values()));
    for (String name : PointCloud.RGB) {
      Column channel = colours.column(name);
      table =
          table.with(
              name,
              Column.of(
                  ScalarType.UINT8,
                  table.rows(),
                  row -> Double.isNaN(channel.get(row)) ? GREY : factor * channel.get(row)));
    }
    return table;
  }

  private static List<MeshPart> parts(
      ObjText text, Table vertices, Path file, List<Note> notes, Progress progress)
      throws IOException {
    int[] starts = text.starts.build().toArray();
    int[] uvs = text.corners.get(1).build().toArray();
    int[] normals = text.corners.get(2).build().toArray();
    Surface surface =
        new Surface(vertices, text.corners.get(0).build().toArray(), face -> starts[face], file);
    ObjMaterials materials = new ObjMaterials(file, text.libraries, notes);
    List<MeshPart> parts = new ArrayList<>();
    for (Map.Entry<String, IntStream.Builder> group : text.groups.entrySet()) {
      double share = 1.0 / text.groups.size();
      Surface.Piece piece =
          surface.piece(
              group.getValue().build().toArray(),
              (a, b) -> uvs[a] == uvs[b] && normals[a] == normals[b],
              progress.part(parts.size() * share, (parts.size() + 1) * share));
      Optional<ObjMaterials.Material> material = materials.named(group.getKey());
      Table table = withNormals(piece.vertices().table(), text, at(piece, normals));
      PointCloud cloud = piece.vertices().withTable(withUv(table, text, at(piece, uvs), material));
      parts.add(
          material.isPresent()
              ? Parts.painted(cloud, piece.triangles(), material.get().finish())
              : Parts.bare(cloud, piece.triangles()));
    }
    surface.report(notes);
    return parts;
  }

  private static int[] at(Surface.Piece piece, int[] indexOfCorner) {
    return Arrays.stream(piece.sources()).map(corner -> indexOfCorner[corner]).toArray();
  }

  private static Table withNormals(Table table, ObjText text, int[] rows) {
    return with(table, PointLayer.NORMAL, text.normals, rows, List.of(x -> x, y -> y, z -> z));
  }

  private static Table withUv(
      Table table, ObjText text, int[] rows, Optional<ObjMaterials.Material> material) {
    Vector3d scale = material.map(ObjMaterials.Material::scale).orElse(new Vector3d(1));
    Vector3d offset = material.map(ObjMaterials.Material::offset).orElse(new Vector3d());
    return with(
        table,
        MeshPart.UV,
        text.uvs,
        rows,
        List.of(u -> offset.x + scale.x * u, v -> 1 - (offset.y + scale.y * v)));
  }

  /** Adds columns from rows of the values, if any vertex has such a row. */
  private static Table with(
      Table table, List<String> names, Numbers values, int[] rows, List<DoubleUnaryOperator> maps) {
    if (values.size() == 0 || Arrays.stream(rows).allMatch(row -> row < 0)) {
      return table;
    }
    Table next = table;
    for (String name : names) {
      int axis = names.indexOf(name);
      DoubleUnaryOperator map = maps.get(axis);
      next =
          next.with(
              name,
              Column.of(
                  ScalarType.FLOAT32,
                  rows.length,
                  k ->
                      rows[k] < 0
                          ? 0
                          : map.applyAsDouble(values.get(rows[k] * names.size() + axis))));
    }
    return next;
  }
}
