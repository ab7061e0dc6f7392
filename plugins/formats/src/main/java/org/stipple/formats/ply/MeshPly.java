package org.stipple.formats.ply;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.stipple.formats.Clouds;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.mesh.Parts;
import org.stipple.formats.mesh.Surface;
import org.stipple.formats.mesh.Textures;
import org.stipple.formats.mesh.Welder;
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

  private record Content(
      List<Welder.Piece> pieces, PlyFaces faces, List<String> textures, List<String> comments) {}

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
    Content content = content(source, notes, progress);
    Textures textures = new Textures(source, notes);
    List<MeshPart> parts = new ArrayList<>();
    for (Welder.Piece piece : content.pieces()) {
      Optional<Skin> skin =
          piece.group() == 0
              ? Optional.empty()
              : textures.skin(source, content.textures().get(piece.group() - 1), Skin.Wrap.REPEAT);
      parts.add(part(content.faces().dressed(piece), piece.corners(), skin));
    }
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

  private static MeshPart part(PointCloud vertices, Column triangles, Optional<Skin> skin) {
    return skin.isPresent() && vertices.table().has(MeshPart.UV.getFirst())
        ? Parts.painted(vertices, triangles, Finish.of(new Vector4d(1), skin.get(), true))
        : Parts.bare(vertices, triangles);
  }

  /** The file's own vertices are not held beyond this. */
  private static Content content(Path source, List<Note> notes, Progress progress)
      throws IOException {
    PlyContent content = PlyContent.read(source, true, notes, progress.part(0, 0.7));
    List<String> names =
        content.comments().stream()
            .map(TEXTURE::matcher)
            .filter(Matcher::matches)
            .map(matcher -> matcher.group(1))
            .toList();
    PointCloud vertices =
        Clouds.of(withByteAlpha(withUv(content.vertices())), source, new ArrayList<>());
    PlyFaces faces = new PlyFaces(content, vertices, names.size());
    Surface surface =
        new Surface(vertices, content.vertices().rows(), faces.polygons(), source, notes);
    Progress cutting = progress.part(0.7, 1);
    List<Welder.Piece> pieces =
        faces.arePlain()
            ? List.of(
                new Welder.Piece(
                    faces.group(0), surface.vertices(), surface.triangles(cutting), List.of()))
            : Welder.pieces(surface, faces, cutting);
    return new Content(pieces, faces, names, content.comments());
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
