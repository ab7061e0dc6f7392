package org.stipple.scene.select;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Camera;

/**
 * A camera in the world, with or without perspective.
 *
 * @param focus the depth of what is being looked at. Without perspective, everything has the size
 *     that it would have there
 */
public record Eye(Camera camera, double focus, boolean orthographic) {
  /** Nothing up to this depth is shown. Without perspective, what lies behind the camera is. */
  public double near() {
    return orthographic ? -1000 * focus : focus / 100;
  }

  /** A place's pixel in x and y, and its depth in z. */
  public Vector3d project(Vector3dc world) {
    Vector3d seen = camera.pose().matrix().transformPosition(world, new Vector3d());
    double pixel = pixelSize(seen.z);
    return seen.set(
        seen.x / pixel + camera.cx(),
        seen.y / pixel * camera.fy() / camera.fx() + camera.cy(),
        seen.z);
  }

  /** The place that a pixel shows at a depth. */
  public Vector3d unproject(double u, double v, double depth) {
    Vector3d seen = camera.ray(u, v).mul(orthographic ? focus : depth);
    return camera
        .pose()
        .rotation()
        .transformInverse(seen.set(seen.x, seen.y, depth).sub(camera.pose().translation()));
  }

  /** The unit direction in which a pixel looks. */
  public Vector3d direction(double u, double v) {
    return camera
        .pose()
        .rotation()
        .transformInverse(orthographic ? new Vector3d(0, 0, 1) : camera.ray(u, v).normalize());
  }

  /** The width of a pixel at a depth. */
  public double pixelSize(double depth) {
    return (orthographic ? focus : depth) / camera.fx();
  }

  public Eye resized(int width, int height) {
    return new Eye(camera.resized(width, height), focus, orthographic);
  }
}
