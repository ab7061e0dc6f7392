package org.stipple.scene.mesh;

import java.util.List;
import java.util.stream.IntStream;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;

/**
 * Triangles of one material.
 *
 * @param vertices may have normals, sRGB colours, {@link #ALPHA}, {@link #UV} and any other
 *     columns. Without normals, each triangle is flat
 * @param corners three rows of the vertices for each triangle
 */
public record MeshPart(PointCloud vertices, Column corners, Finish finish) {
  /**
   * The columns of a place in the textures, whose top left is 0, 0 and whose bottom right is 1, 1.
   */
  public static final List<String> UV = List.of("texture_u", "texture_v");

  /** The column of a vertex's opacity, as an unsigned byte. */
  public static final String ALPHA = "alpha";

  /** Fails if a corner is no vertex. */
  public void check() {
    if (corners.size() % 3 != 0
        || IntStream.range(0, corners.size())
            .anyMatch(k -> corners.get(k) < 0 || corners.get(k) >= vertices.count())) {
      throw new IllegalArgumentException("a triangle has a corner that is no vertex");
    }
  }

  public int triangles() {
    return corners.size() / 3;
  }
}
