package org.stipple.kernels.cpu;

import org.stipple.kernels.api.Lens;
import org.stipple.kernels.api.Poses;
import org.stipple.kernels.api.Splatting;
import org.stipple.kernels.api.Step;

/** The camera of the picture being drawn, in the forms that the kernels use. */
final class Viewpoint {
  /** Matrices for {@link PlaneMath#affine}. */
  final float[] worldToCamera = new float[12];

  final float[] rotateToWorld = new float[12];
  final float[] subtractCentre = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};

  /** The unit quaternion from world to camera, w first. */
  final float[] quaternion = new float[4];

  Lens lens = new Lens(0, 0, 1, 1, 0, 0, 0);
  int shDegree;
  Step.Hindrance hindrance = Step.Hindrance.NONE;

  /** The factors on red, green and blue. */
  final float[] gains = new float[3];

  /** What dropout adds to each splat's level, to make up for those that it leaves out. */
  float levelShift;

  void set(Lens nextLens, float[] pose, int nextDegree, Step.Hindrance nextHindrance) {
    hindrance = nextHindrance;
    levelShift = Falloff.SLOPE * Lanes.LOG2_E * (float) StrictMath.log(1 - hindrance.dropout());
    for (int channel = 0; channel < 3; channel++) {
      gains[channel] = (float) StrictMath.exp(pose[Poses.EXPOSURE + channel]);
    }
    lens = nextLens;
    shDegree = nextDegree;
    double length = Math.sqrt(squaredLength(pose));
    double w = pose[0] / length;
    double x = pose[1] / length;
    double y = pose[2] / length;
    double z = pose[3] / length;
    for (int k = 0; k < 4; k++) {
      quaternion[k] = (float) (pose[k] / length);
    }
    setRow(0, 1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y));
    setRow(1, 2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x));
    setRow(2, 2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y));
    for (int row = 0; row < 3; row++) {
      worldToCamera[4 * row + 3] = pose[Poses.TRANSLATION + row];
      float minusCentre = 0;
      for (int k = 0; k < 3; k++) {
        rotateToWorld[4 * row + k] = worldToCamera[4 * k + row];
        minusCentre += worldToCamera[4 * k + row] * pose[Poses.TRANSLATION + k];
      }
      subtractCentre[4 * row + 3] = minusCentre;
    }
  }

  static double squaredLength(float[] quaternion) {
    double sum = 0;
    for (int k = 0; k < 4; k++) {
      sum += (double) quaternion[k] * quaternion[k];
    }
    return sum;
  }

  float focal(int axis) {
    return axis == 0 ? lens.fx() : lens.fy();
  }

  /** The principal point, with pixel centres at whole numbers. */
  float principal(int axis) {
    return (axis == 0 ? lens.cx() : lens.cy()) - 0.5f;
  }

  int size(int axis) {
    return axis == 0 ? lens.width() : lens.height();
  }

  float slopeLimit(int axis) {
    return Splatting.SLOPE_LIMIT * size(axis) / focal(axis);
  }

  private void setRow(int row, double x, double y, double z) {
    worldToCamera[4 * row] = (float) x;
    worldToCamera[4 * row + 1] = (float) y;
    worldToCamera[4 * row + 2] = (float) z;
  }
}
