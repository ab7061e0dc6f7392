package org.stipple.gs.capture;

import org.joml.Vector2d;
import org.stipple.scene.Camera;
import org.stipple.scene.Projector;

/** The camera z of each pixel of a camera, row after row; NaN where it is unknown. */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is passed on, never compared.
public record DepthMap(Camera camera, float[] z) {
  /** A point is a map's own if it is this near a pixel's centre, and this near its depth. */
  private static final double SAME_PLACE = 0.02;

  private static final double SAME_DEPTH = 1e-4;

  /**
   * From a network, which puts pixel centres at whole numbers. What is not in front of it becomes
   * NaN.
   */
  public static DepthMap ofNetwork(Camera network, float[] z) {
    for (int pixel = 0; pixel < z.length; pixel++) {
      z[pixel] = z[pixel] > 0 && Float.isFinite(z[pixel]) ? z[pixel] : Float.NaN;
    }
    return new DepthMap(network.shifted(0.5, 0.5), z);
  }

  /** The same from the world's x, y and z of one pixel after another, which start at an index. */
  public static DepthMap ofPoints(Camera network, float[] points, int start) {
    Projector projector = new Projector(network);
    float[] z = new float[network.width() * network.height()];
    for (int pixel = 0, at = start; pixel < z.length; pixel++, at += 3) {
      projector.project(points[at], points[at + 1], points[at + 2]);
      z[pixel] = (float) projector.depth();
    }
    return ofNetwork(network, z);
  }

  /** Whether the point that was last projected lies on a pixel's centre. */
  public static boolean isCentred(Projector projected) {
    return Vector2d.lengthSquared(projected.u() % 1 - 0.5, projected.v() % 1 - 0.5)
        < SAME_PLACE * SAME_PLACE;
  }

  /** Whether a point, which was last projected into its picture, is one of its pixels. */
  public boolean gave(Projector projected) {
    return isCentred(projected)
        && Math.abs(projected.depth() / z[projected.pixel()] - 1) < SAME_DEPTH;
  }
}
