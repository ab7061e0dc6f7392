package org.stipple.scene;

/** A pinhole camera. Its intrinsics are in pixels, and pixel centres lie at +0.5. */
public record Camera(int width, int height, double fx, double fy, double cx, double cy, Pose pose) {
  public Camera withPose(Pose next) {
    return new Camera(width, height, fx, fy, cx, cy, next);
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
}
