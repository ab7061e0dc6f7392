package org.stipple.scene;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;
import org.stipple.scene.mesh.Srgb;

/** Small meshes for tests. */
public final class Quads {
  private Quads() {}

  /** A rectangle at a depth along z, from one x to another, and 200 high. */
  public static MeshLayer wall(float left, float right, float z, Finish finish) {
    PointCloud corners =
        new PointCloud(
            Table.ofRows(4)
                .withFloats(
                    PointLayer.XYZ,
                    new float[] {left, right, right, left},
                    new float[] {-100, -100, 100, 100},
                    new float[] {z, z, z, z}));
    return new MeshLayer(
        List.of(
            new MeshPart(
                corners, Column.of(ScalarType.INT32, 6, k -> "012023".charAt(k) - '0'), finish)),
        new Vector3d(0, 1, 0));
  }

  /** An unlit finish of an sRGB colour. */
  public static Finish unlit(int rgb) {
    return Finish.of(
        new Vector4d(
            Srgb.toLinear((rgb >> 16) / 255.0),
            Srgb.toLinear(((rgb >> 8) & 0xff) / 255.0),
            Srgb.toLinear((rgb & 0xff) / 255.0),
            1),
        null,
        false);
  }
}
