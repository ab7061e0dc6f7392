package org.stipple.scene;

import org.joml.Vector3d;

/** A pinhole camera. Its intrinsics are in pixels, and pixel centres lie at +0.5. */
public record Camera(int width, int height, double fx, double fy, double cx, double cy, Pose pose) {
  public Camera withPose(Pose next) {
    return new Camera(width, height, fx, fy, cx, cy, next);
  }

  /** In the camera's frame, the point at a depth of 1 that a place in the picture shows. */
  public Vector3d ray(double u, double v) {
    return new Vector3d((u - cx) / fx, (v - cy) / fy, 1);
  }

  /** The same camera with its focal lengths multiplied. */
  public Camera zoomed(double factor) {
    return new Camera(width, height, fx * factor, fy * factor, cx, cy, pose);
  }

  /** The same camera with its principal point moved. */
  public Camera shifted(double right, double down) {
    return framed(width, height, -right, -down);
  }

  /**
   * The same pixels in a picture of another size, whose top left corner lies at a place in this
   * one.
   */
  public Camera framed(int newWidth, int newHeight, double left, double top) {
    return new Camera(newWidth, newHeight, fx, fy, cx - left, cy - top, pose);
  }

  /** The same view in a picture of another size. */
  public Camera resized(int newWidth, int newHeight) {
    double sx = (double) newWidth / width;
    double sy = (double) newHeight / height;
    return new Camera(newWidth, newHeight, fx * sx, fy * sy, cx * sx, cy * sy, pose);
  }

  /**
   * The same view, shrunk if need be so that its longer side has at most {@code maxSize} pixels.
   */
  public Camera limitedTo(int maxSize) {
    double scale = (double) maxSize / Math.max(width, height);
    return scale >= 1
        ? this
        : resized(
            (int) Math.max(1, Math.round(width * scale)),
            (int) Math.max(1, Math.round(height * scale)));
  }

  /**
   * The same view, as large as it fits into a picture of another size and shape, and in its middle.
   */
  public Camera within(int newWidth, int newHeight) {
    double scale = Math.min((double) newWidth / width, (double) newHeight / height);
    return new Camera(
        newWidth,
        newHeight,
        scale * fx,
        scale * fy,
        newWidth / 2.0 + scale * (cx - width / 2.0),
        newHeight / 2.0 + scale * (cy - height / 2.0),
        pose);
  }
}
