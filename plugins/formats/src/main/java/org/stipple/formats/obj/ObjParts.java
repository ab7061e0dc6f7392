package org.stipple.formats.obj;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.stipple.formats.Clouds;
import org.stipple.formats.Note;
import org.stipple.formats.mesh.Numbers;
import org.stipple.formats.mesh.Parts;
import org.stipple.formats.mesh.Polygons;
import org.stipple.formats.mesh.Surface;
import org.stipple.formats.mesh.Welder;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.MeshPart;

/** Makes a part of an OBJ's faces for each material, and uses up the statements as it goes. */
final class ObjParts implements Welder.Traits {
  /** For a vertex with no colour among those that have one. */
  private static final double GREY = 200;

  private final ObjText text;
  private final Path file;
  private final List<Note> notes;

  ObjParts(ObjText text, Path file, List<Note> notes) {
    this.text = text;
    this.file = file;
    this.notes = notes;
  }

  /** Positions and colours, also of the vertices that are not finite. */
  static PointCloud vertices(ObjText text) throws IOException {
    PointCloud cloud = text.positions.drain();
    if (text.colours.getFirst().size() == 0) {
      return cloud;
    }
    text.padColours(cloud.count());
    Table table = Numbers.drain(text.colours, PointCloud.RGB, ScalarType.FLOAT32, cloud.table());
    double factor = Clouds.toBytes(PointCloud.RGB.stream().map(table::column).toList());
    for (String name : PointCloud.RGB) {
      Column channel = table.column(name);
      table =
          table.with(
              name,
              Column.of(
                  ScalarType.UINT8,
                  table.rows(),
                  row -> Double.isNaN(channel.get(row)) ? GREY : factor * channel.get(row)));
    }
    return cloud.withTable(table);
  }

  List<MeshPart> parts(Progress progress) throws IOException {
    List<Welder.Piece> pieces = pieces(progress);
    List<String> names = List.copyOf(text.materials.keySet());
    ObjMaterials materials = new ObjMaterials(file, text.libraries, notes);
    List<MeshPart> parts = new ArrayList<>();
    for (Welder.Piece piece : pieces) {
      Optional<ObjMaterials.Material> material = materials.named(names.get(piece.group()));
      Vector3d scale = material.map(ObjMaterials.Material::scale).orElse(new Vector3d(1));
      Vector3d offset = material.map(ObjMaterials.Material::offset).orElse(new Vector3d());
      Table table = piece.vertices().table();
      boolean last = parts.size() == pieces.size() - 1;
      List<DoubleUnaryOperator> same = List.of(x -> x, y -> y, z -> z);
      table = with(table, PointLayer.NORMAL, text.normals, piece.traits().get(1), same, last);
      List<DoubleUnaryOperator> mapped =
          List.of(u -> offset.x + scale.x * u, v -> 1 - (offset.y + scale.y * v));
      table = with(table, MeshPart.UV, text.uvs, piece.traits().get(0), mapped, last);
      PointCloud cloud = piece.vertices().withTable(table);
      parts.add(
          material.isPresent()
              ? Parts.painted(cloud, piece.corners(), material.get().finish())
              : Parts.bare(cloud, piece.corners()));
    }
    return parts;
  }

  @Override
  public int group(int face) {
    return text.materialOfFace.getInt(face);
  }

  /** The index of a place in a texture and that of a normal, or -1. */
  @Override
  public int count() {
    return 2;
  }

  @Override
  public double get(int face, int corner, int trait) {
    int apart = text.corners.get(trait + 1).getInt(corner);
    return apart == ObjText.ABSENT ? -1 : text.corners.getFirst().getInt(corner) + apart;
  }

  @Override
  public void forgetBefore(int face) {
    text.corners.forEach(list -> list.forgetBefore(text.starts.getInt(face)));
  }

  private List<Welder.Piece> pieces(Progress progress) throws IOException {
    Polygons faces =
        new Polygons(text.corners.getFirst(), text.materialOfFace.size(), text.starts::getInt);
    Surface surface = new Surface(vertices(text), text.count(0), faces, file, notes);
    if (surface.vertices().count() < text.count(0) || !isWelded()) {
      return Welder.pieces(surface, this, progress);
    }
    List<Numbers> traits = Numbers.lists(2);
    for (int trait = 0; trait < 2; trait++) {
      boolean absent = get(0, 0, trait) < 0;
      for (int row = 0; row < text.count(0); row++) {
        traits.get(trait).add(absent ? -1 : row);
      }
    }
    return List.of(new Welder.Piece(0, surface.vertices(), surface.triangles(progress), traits));
  }

  /** Whether there is one material, every vertex is used, and a corner's indices are all equal. */
  private boolean isWelded() {
    Numbers vertices = text.corners.getFirst();
    for (Numbers apart : text.corners.subList(1, 3)) {
      int usual = apart.getInt(0) == 0 ? 0 : ObjText.ABSENT;
      if (text.materials.size() > 1
          || IntStream.range(0, apart.size()).anyMatch(corner -> apart.getInt(corner) != usual)) {
        return false;
      }
    }
    BitSet used = new BitSet();
    IntStream.range(0, vertices.size()).map(vertices::getInt).forEach(used::set);
    return used.cardinality() == text.count(0);
  }

  /** Adds columns from rows of the values, if any vertex has such a row. */
  private static Table with(
      Table table,
      List<String> names,
      List<Numbers> values,
      Numbers rows,
      List<DoubleUnaryOperator> maps,
      boolean last) {
    if (values.getFirst().size() == 0
        || IntStream.range(0, rows.size()).map(rows::getInt).allMatch(index -> index < 0)) {
      return table;
    }
    Table next = table;
    for (int axis = 0; axis < names.size(); axis++) {
      DoubleUnaryOperator map = maps.get(axis);
      Numbers source = values.get(axis);
      next =
          next.with(
              names.get(axis),
              Column.of(
                  ScalarType.FLOAT32,
                  rows.size(),
                  k -> rows.get(k) < 0 ? 0 : map.applyAsDouble(source.get(rows.getInt(k)))));
      source.forgetBefore(last ? source.size() : 0);
    }
    rows.forgetBefore(rows.size());
    return next;
  }
}
