package org.stipple.scene;

import org.joml.Matrix4d;

/** Projects one point after another into a camera, and holds the latest result. For one thread. */
public final class Projector {
  private final Camera camera;
  private final Matrix4d toCamera;
  private double u;
  private double v;
  private double depth;

  public Projector(Camera camera) {
    this.camera = camera;
    toCamera = camera.pose().matrix();
  }

  /**
   * Projects a row of positions that go {@code [axis][row]}, and says whether it is in the picture.
   */
  public boolean project(float[][] positions, int row) {
    return project(positions[0][row], positions[1][row], positions[2][row]);
  }

  public boolean project(double x, double y, double z) {
    Matrix4d m = toCamera;
    depth = m.m02() * x + m.m12() * y + m.m22() * z + m.m32();
    double inverse = 1 / depth;
    u = camera.fx() * (m.m00() * x + m.m10() * y + m.m20() * z + m.m30()) * inverse + camera.cx();
    v = camera.fy() * (m.m01() * x + m.m11() * y + m.m21() * z + m.m31()) * inverse + camera.cy();
    return depth > 0 && u >= 0 && u < camera.width() && v >= 0 && v < camera.height();
  }

  /** Where the point lies in the picture, in pixels. */
  public double u() {
    return u;
  }

  public double v() {
    return v;
  }

  /** The camera's z of the point. */
  public double depth() {
    return depth;
  }

  /** The pixel's index, row after row, for a point in the picture. */
  public int pixel() {
    return ((int) v) * camera.width() + (int) u;
  }

  /** The same for the picture at another size. */
  public int pixel(int width, int height) {
    return ((int) (v / camera.height() * height)) * width + (int) (u / camera.width() * width);
  }
}
