package org.stipple.formats.ply;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Clouds;
import org.stipple.formats.mesh.Numbers;
import org.stipple.formats.mesh.Parts;
import org.stipple.formats.mesh.Surface;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.MeshPart;

/** A PLY's polygons, and the colours and places in a texture that they give their corners. */
final class PlyFaces {
  private final PlyList corners;
  private final @Nullable PlyList texcoord;
  private final Table faces;
  private final List<Column> colours;
  private final int[] faceOfCorner;

  PlyFaces(PlyContent content) throws IOException {
    PlyList listed =
        content.lists().getOrDefault("vertex_indices", content.lists().get("vertex_index"));
    if (listed == null) {
      throw new IOException("its faces have no list vertex_indices or vertex_index");
    }
    corners = listed;
    texcoord = content.lists().get("texcoord");
    faces = Clouds.withByteColours(content.faces());
    colours =
        PointCloud.RGB.stream().allMatch(faces::has)
            ? PointCloud.RGB.stream().map(faces::column).toList()
            : List.of();
    faceOfCorner = new int[texcoord != null || !colours.isEmpty() ? corners.values().size() : 0];
    for (int face = 0; face < faces.rows() && faceOfCorner.length > 0; face++) {
      Arrays.fill(faceOfCorner, corners.start(face), corners.start(face + 1), face);
    }
  }

  /** What is no whole number becomes -1, which is out of range. */
  int[] indices() {
    Numbers values = corners.values();
    int[] indices = new int[values.size()];
    Arrays.setAll(
        indices, k -> values.get(k) == Math.rint(values.get(k)) ? (int) values.get(k) : -1);
    return indices;
  }

  int start(int face) {
    return corners.start(face);
  }

  boolean hasUv() {
    return texcoord != null;
  }

  /** Whether the faces have colours that say more than the vertices' do. */
  boolean coloursReplace(PointCloud vertices) {
    return !colours.isEmpty()
        && (!vertices.hasColour()
            || (Parts.placeholder(vertices).isPresent()
                && IntStream.range(0, faces.rows())
                    .anyMatch(face -> colour(face) != (colour(0) & 0xff) * 0x010101)));
  }

  Surface.Alike alike(boolean coloured) {
    return (a, b) ->
        uv(a, 0) == uv(b, 0)
            && uv(a, 1) == uv(b, 1)
            && (!coloured || colour(faceOfCorner[a]) == colour(faceOfCorner[b]));
  }

  /** The piece's vertices, with what their corners give them. */
  PointCloud dressed(Surface.Piece piece, boolean coloured) {
    Table table = piece.vertices().table();
    int[] sources = piece.sources();
    if (hasUv()) {
      table =
          table
              .with(
                  MeshPart.UV.get(0),
                  Column.of(ScalarType.FLOAT32, sources.length, row -> uv(sources[row], 0)))
              .with(
                  MeshPart.UV.get(1),
                  Column.of(ScalarType.FLOAT32, sources.length, row -> 1 - uv(sources[row], 1)));
    }
    if (coloured) {
      int[] rows = Arrays.stream(sources).map(corner -> faceOfCorner[corner]).toArray();
      for (String channel : PointCloud.RGB) {
        table = table.with(channel, faces.column(channel).gather(rows));
      }
    }
    return piece.vertices().withTable(table);
  }

  private int colour(int face) {
    return (colours.get(0).getInt(face) << 16)
        | (colours.get(1).getInt(face) << 8)
        | colours.get(2).getInt(face);
  }

  /** A face with no texture may have an empty list. */
  private double uv(int corner, int axis) {
    if (texcoord == null) {
      return 0;
    }
    int face = faceOfCorner[corner];
    int item = 2 * (corner - corners.start(face)) + axis;
    return item < texcoord.length(face) ? texcoord.values().get(texcoord.start(face) + item) : 0;
  }
}
