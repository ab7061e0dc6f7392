package org.stipple.formats.ply;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.stipple.formats.Clouds;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.mesh.Parts;
import org.stipple.formats.mesh.Surface;
import org.stipple.formats.mesh.Textures;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshPart;
import org.stipple.scene.mesh.Skin;

/** Reads a PLY that has faces, with a part for each texture. */
public final class MeshPly implements LayerReader {
  private static final Pattern FACES = Pattern.compile("(?m)^\\s*element\\s+face\\s+0*[1-9]");
  private static final Pattern TEXTURE = Pattern.compile("(?i)TextureFile\\s+(.+)");

  /**
   * The comments that keep the way up, and say that the vertices' colours are a material's and need
   * light.
   */
  static final String UP = "stipple up ";

  static final String LIT = "stipple lit";

  /** The usual one first. */
  static final List<List<String>> UV_NAMES =
      List.of(List.of("s", "t"), List.of("u", "v"), MeshPart.UV, List.of("texture_s", "texture_t"));

  static boolean hasFaces(String head) {
    return FACES.matcher(head).find();
  }

  @Override
  public String description() {
    return "PLY meshes";
  }

  @Override
  public Match match(Path source, String head) {
    return Ply.starts(head) && hasFaces(head) ? Match.GENERAL : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    List<Note> notes = new ArrayList<>();
    PlyContent content = PlyContent.read(source, true, notes, progress.part(0, 0.7));
    PlyFaces faces = new PlyFaces(content);
    Surface surface =
        new Surface(
            withByteAlpha(withUv(content.vertices())), faces.indices(), faces::start, source);
    List<String> names =
        content.comments().stream()
            .map(TEXTURE::matcher)
            .filter(Matcher::matches)
            .map(matcher -> matcher.group(1))
            .toList();
    Textures textures = new Textures(source, notes);
    Map<Integer, IntStream.Builder> groups = byTexture(content.faces(), names.size());
    boolean coloured = faces.coloursReplace(surface.vertices());
    List<MeshPart> parts = new ArrayList<>();
    for (Map.Entry<Integer, IntStream.Builder> group : groups.entrySet()) {
      Optional<Skin> skin =
          group.getKey() < 0
              ? Optional.empty()
              : textures.skin(source, names.get(group.getKey()), Skin.Wrap.REPEAT);
      Progress cutting = progress.part(0.7, 1);
      if (groups.size() == 1 && !coloured && !faces.hasUv()) {
        parts.add(
            part(surface.vertices(), surface.triangles(content.faces().rows(), cutting), skin));
      } else {
        Surface.Piece piece =
            surface.piece(group.getValue().build().toArray(), faces.alike(coloured), cutting);
        parts.add(part(faces.dressed(piece, coloured), piece.triangles(), skin));
      }
    }
    surface.report(notes);
    if (content.comments().contains(LIT)) {
      parts.replaceAll(
          part ->
              new MeshPart(
                  part.vertices(),
                  part.corners(),
                  Finish.of(part.finish().colour(), part.finish().texture(), true)));
    }
    return Imported.of(
        source,
        Parts.layer(
            parts,
            Ply.vector(content.comments(), UP)
                .filter(up -> up.length() > 0)
                .map(Vector3d::normalize)
                .orElse(new Vector3d(Parts.Y_UP))),
        notes);
  }

  /** Renames the columns of a place in a texture, and turns it upside down. */
  static Table flipped(Table table, List<String> from, List<String> to) {
    Column down = table.column(from.get(1));
    return table
        .without(from.toArray(String[]::new))
        .with(to.get(0), table.column(from.get(0)))
        .with(to.get(1), Column.of(ScalarType.FLOAT32, table.rows(), row -> 1 - down.get(row)));
  }

  private static MeshPart part(PointCloud vertices, int[] triangles, Optional<Skin> skin) {
    return skin.isPresent() && vertices.table().has(MeshPart.UV.getFirst())
        ? Parts.painted(vertices, triangles, Finish.of(new Vector4d(1), skin.get(), true))
        : Parts.bare(vertices, triangles);
  }

  /** The faces by the number of their texture, which is -1 for none. */
  private static Map<Integer, IntStream.Builder> byTexture(Table faces, int textures) {
    Map<Integer, IntStream.Builder> groups = new TreeMap<>();
    Column numbers = faces.columns().get("texnumber");
    for (int face = 0; face < faces.rows(); face++) {
      int number = numbers == null ? 0 : numbers.getInt(face);
      groups
          .computeIfAbsent(number >= 0 && number < textures ? number : -1, _ -> IntStream.builder())
          .add(face);
    }
    return groups;
  }

  private static Table withUv(Table table) {
    return UV_NAMES.stream()
        .filter(names -> names.stream().allMatch(table::has))
        .findFirst()
        .map(names -> flipped(table, names, MeshPart.UV))
        .orElse(table);
  }

  private static Table withByteAlpha(Table table) {
    Column alpha = table.columns().get(MeshPart.ALPHA);
    if (alpha == null || alpha.type() == ScalarType.UINT8) {
      return table;
    }
    double factor = Clouds.toBytes(List.of(alpha));
    return table.with(
        MeshPart.ALPHA, Column.of(ScalarType.UINT8, table.rows(), row -> factor * alpha.get(row)));
  }
}
