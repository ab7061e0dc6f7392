package org.stipple.kernels.cpu;

import org.stipple.kernels.api.Poses;
import org.stipple.kernels.api.Step;

/**
 * Adam on the poses and exposures. As for splats, the views that a step did not draw go on with a
 * gradient of zero.
 */
final class PoseUpdate {
  private final float[] gradient = new float[Poses.PARAMETERS];
  private final double[] torque = new double[3];

  /** See {@link Update#WRENCH}. */
  void run(float[][] poses, Step step, double[] wrench, Adam adam) {
    differentiate(poses[step.view()], wrench);
    for (int view = 0; view < poses.length; view++) {
      for (int k = 0; k < Poses.PARAMETERS; k++) {
        adam.update(
            poses[view],
            k,
            Poses.PARAMETERS,
            view == step.view() ? gradient[k] : 0,
            k < Poses.EXPOSURE ? step.rates().pose() : step.rates().exposure());
      }
    }
    for (int k = Poses.EXPOSURE; k < Poses.PARAMETERS && step.rates().exposure() > 0; k++) {
      float sum = 0;
      for (float[] pose : poses) {
        sum += pose[k];
      }
      for (float[] pose : poses) {
        pose[k] -= sum / poses.length;
      }
    }
  }

  /**
   * The quaternion turns the world about its origin, not about the camera: hence {@code - t ×
   * force}.
   */
  private void differentiate(float[] pose, double[] wrench) {
    double factor = 2 / Viewpoint.squaredLength(pose);
    for (int k = 0; k < 3; k++) {
      int next = (k + 1) % 3;
      int last = (k + 2) % 3;
      gradient[Poses.TRANSLATION + k] = (float) wrench[k];
      gradient[Poses.EXPOSURE + k] = (float) wrench[6 + k];
      torque[k] =
          factor
              * (wrench[3 + k]
                  - pose[Poses.TRANSLATION + next] * wrench[last]
                  + pose[Poses.TRANSLATION + last] * wrench[next]);
    }
    gradient[0] = (float) -(torque[0] * pose[1] + torque[1] * pose[2] + torque[2] * pose[3]);
    for (int k = 0; k < 3; k++) {
      int next = (k + 1) % 3;
      int last = (k + 2) % 3;
      gradient[1 + k] =
          (float)
              (pose[0] * torque[k] + torque[next] * pose[1 + last] - torque[last] * pose[1 + next]);
    }
  }
}
