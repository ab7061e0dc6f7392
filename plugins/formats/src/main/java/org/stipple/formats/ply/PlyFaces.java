package org.stipple.formats.ply;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Clouds;
import org.stipple.formats.mesh.Numbers;
import org.stipple.formats.mesh.Parts;
import org.stipple.formats.mesh.Polygons;
import org.stipple.formats.mesh.Welder;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.MeshPart;

/** A PLY's polygons, and the colours and places in a texture that they give their corners. */
final class PlyFaces implements Welder.Traits {
  private final PlyList corners;
  private final @Nullable PlyList texcoord;
  private final Table faces;
  private final List<Column> colours;
  private final @Nullable Column textureNumbers;
  private final int textures;
  private final boolean coloured;

  /** For a file with these vertices, which names so many textures. */
  PlyFaces(PlyContent content, PointCloud vertices, int textures) throws IOException {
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
    textureNumbers = faces.columns().get("texnumber");
    this.textures = textures;
    coloured = coloursReplace(vertices);
  }

  Polygons polygons() {
    return new Polygons(corners.values(), faces.rows(), corners::start);
  }

  /** Whether all faces have one texture, and say nothing else of their corners. */
  boolean arePlain() {
    return count() == 0
        && IntStream.range(0, faces.rows()).allMatch(face -> group(face) == group(0));
  }

  /** The number of a face's texture, from 1, or 0 for none. */
  @Override
  public int group(int face) {
    int number = textureNumbers == null || faces.rows() == 0 ? 0 : textureNumbers.getInt(face);
    return number >= 0 && number < textures ? number + 1 : 0;
  }

  /** A place in a texture comes first, if there is one, and then a colour. */
  @Override
  public int count() {
    return (texcoord == null ? 0 : 2) + (coloured ? 1 : 0);
  }

  /** A face with no texture may have an empty list. */
  @Override
  public double get(int face, int corner, int trait) {
    if (texcoord == null || trait == 2) {
      return colour(face);
    }
    int item = 2 * (corner - corners.start(face)) + trait;
    double value =
        item < texcoord.length(face) ? texcoord.values().get(texcoord.start(face) + item) : 0;
    return (float) (trait == 0 ? value : 1 - value);
  }

  @Override
  public void forgetBefore(int face) {
    if (texcoord != null) {
      texcoord.values().forgetBefore(texcoord.start(face));
    }
  }

  /** The piece's vertices, with what their corners give them. */
  PointCloud dressed(Welder.Piece piece) throws IOException {
    Table table = piece.vertices().table();
    if (texcoord != null) {
      table = Numbers.drain(piece.traits().subList(0, 2), MeshPart.UV, ScalarType.FLOAT32, table);
    }
    for (int channel = 0; channel < 3 && coloured; channel++) {
      Numbers rgb = piece.traits().getLast();
      int shift = 16 - 8 * channel;
      table =
          table.with(
              PointCloud.RGB.get(channel),
              Column.of(ScalarType.UINT8, table.rows(), row -> (rgb.getInt(row) >> shift) & 0xff));
    }
    return piece.vertices().withTable(table);
  }

  /** Whether the faces have colours that say more than the vertices' do. */
  private boolean coloursReplace(PointCloud vertices) {
    return !colours.isEmpty()
        && (!vertices.hasColour()
            || (Parts.placeholder(vertices).isPresent()
                && IntStream.range(0, faces.rows())
                    .anyMatch(face -> colour(face) != (colour(0) & 0xff) * 0x010101)));
  }

  private int colour(int face) {
    return (colours.get(0).getInt(face) << 16)
        | (colours.get(1).getInt(face) << 8)
        | colours.get(2).getInt(face);
  }
}
