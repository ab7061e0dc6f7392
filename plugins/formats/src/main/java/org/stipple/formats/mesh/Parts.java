package org.stipple.formats.mesh;

import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector4d;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;
import org.stipple.scene.mesh.Srgb;

/** Makes a mesh's parts, and chooses the finish where a file leaves it open. */
public final class Parts {
  public static final Vector3dc Y_UP = new Vector3d(0, 1, 0);

  private Parts() {}

  /** Leaves out the parts with no triangles. */
  public static MeshLayer layer(List<MeshPart> parts, Vector3dc up) throws IOException {
    List<MeshPart> filled = parts.stream().filter(part -> part.triangles() > 0).toList();
    if (filled.isEmpty()) {
      throw new IOException("it has no triangle with three finite vertices");
    }
    return new MeshLayer(filled, up);
  }

  /** Normals become unit vectors. Without places in a texture, the finish loses its textures. */
  public static MeshPart of(PointCloud vertices, Column triangles, Finish finish) {
    return new MeshPart(
        VertexNormals.mended(vertices, triangles),
        triangles,
        MeshPart.UV.stream().allMatch(vertices.table()::has)
            ? finish
            : new Finish(
                finish.colour(),
                null,
                finish.glowTexture() == null ? finish.glow() : new Vector3d(),
                null,
                finish.cover(),
                finish.cutoff(),
                finish.lit()));
  }

  /** For vertices with no material. Real colours come from photos, and have their shading. */
  public static MeshPart bare(PointCloud vertices, Column triangles) {
    Finish finish = usual(vertices);
    return of(finish.equals(Finish.PLAIN) ? uncoloured(vertices) : vertices, triangles, finish);
  }

  /** The finish that vertices with no material get. */
  public static Finish usual(PointCloud vertices) {
    OptionalInt grey = placeholder(vertices);
    return !vertices.hasColour() || grey.equals(OptionalInt.of(0))
        ? Finish.PLAIN
        : Finish.of(new Vector4d(1), null, grey.isPresent());
  }

  /**
   * For OBJ and PLY, where vertex colours beside a texture are a second copy of it or a
   * placeholder, and must not darken it. A copy is dropped, and the factor undoes a placeholder.
   */
  public static MeshPart painted(PointCloud vertices, Column triangles, Finish finish) {
    if (finish.texture() == null || !MeshPart.UV.stream().allMatch(vertices.table()::has)) {
      return of(vertices, triangles, finish);
    }
    int grey = placeholder(vertices).orElse(0);
    if (grey == 0) {
      return of(uncoloured(vertices), triangles, finish);
    }
    return of(vertices, triangles, scaled(finish, 1 / Srgb.toLinear(grey / 255.0)));
  }

  static Finish scaled(Finish finish, double gain) {
    return new Finish(
        new Vector4d(gain, gain, gain, 1).mul(finish.colour()),
        finish.texture(),
        finish.glow(),
        finish.glowTexture(),
        finish.cover(),
        finish.cutoff(),
        finish.lit());
  }

  /** The grey, in 0..255, if all vertices have one and the same. */
  public static OptionalInt placeholder(PointCloud vertices) {
    if (!vertices.hasColour() || vertices.count() == 0) {
      return OptionalInt.empty();
    }
    IntUnaryOperator colours = vertices.colours();
    int grey = colours.applyAsInt(0) & 0xff;
    return IntStream.range(0, vertices.count()).map(colours).allMatch(rgb -> rgb == grey * 0x010101)
        ? OptionalInt.of(grey)
        : OptionalInt.empty();
  }

  static PointCloud uncoloured(PointCloud vertices) {
    return vertices.hasColour()
        ? vertices.withTable(vertices.table().without(PointCloud.RGB.toArray(String[]::new)))
        : vertices;
  }
}
