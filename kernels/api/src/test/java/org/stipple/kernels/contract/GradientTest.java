package org.stipple.kernels.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Poses;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.api.Step;

class GradientTest {
  private static final double STEP = 1e-7;

  @ParameterizedTest
  @CsvSource({
    "1, 3, 0, 0, 0",
    "2, 0, 0, 0x40c080, 0",
    "3, 2, 0.5, 0, 0",
    "4, 1, 0.5, 0xff2000, 0.3"
  })
  void everyGradientMatchesFiniteDifferences(
      long seed, int degree, float depthWeight, int background, float dropout) {
    Problem problem = new Problem(seed, 12, 45, 37, degree);
    problem.hindrance = new Step.Hindrance(background, dropout, 5, 0, 0);
    problem.place(0, 0.1, 0.1, -1, -1, 2); // Behind the camera.
    problem.place(
        1, 1.4, 1.1, 2, -0.7f, 0); // Past the slope limits, and reaching into the picture.
    problem.place(2, -0.3, 0.2, 2.2, -1, 7); // Opaque enough for alpha to be clamped.
    Reference reference = new Reference(problem);

    try (Session session = problem.open(Tested.device())) {
      float[][] gradients = problem.gradients(session, depthWeight);

      assertThat(session.takeLoss()).isCloseTo(reference.loss(depthWeight), within(1e-5));
      for (int plane = 0; plane < gradients.length; plane++) {
        double[] values = reference.values[plane];
        float[] expected = new float[values.length];
        for (int i = 0; i < values.length; i++) {
          double original = values[i];
          values[i] = original + STEP;
          double above = reference.loss(depthWeight);
          values[i] = original - STEP;
          expected[i] = (float) ((above - reference.loss(depthWeight)) / (2 * STEP));
          values[i] = original;
        }
        assertThat(Problem.relativeError(gradients[plane], expected))
            .as("plane %d", plane)
            .isLessThan(1e-3);
      }
    }
  }

  @Test
  void theStatisticIsTheCentresGradientInDeviceUnits() {
    Problem problem = new Problem(4, 2, 45, 37, 0);
    System.arraycopy(new float[] {1, 0, 0, 0, 0, 0, 0}, 0, problem.pose, 0, Poses.EXPOSURE);
    problem.place(0, 0, 0, 2, -2, 1);
    problem.place(1, 0, 0, -2, -2, 1);
    for (int axis = 0; axis < 3; axis++) {
      problem.parameters[Layout.SCALE + axis][0] =
          -2; // A ball on the axis keeps its shape as it moves.
    }
    try (Session session = problem.open(Tested.device())) {
      float[][] gradients = problem.gradients(session, 0);

      double x = gradients[0][0] * 2 / problem.lens.fx() * 45 / 2;
      double y = gradients[1][0] * 2 / problem.lens.fy() * 37 / 2;
      assertThat((double) session.read(problem.layout.gradientSum())[0])
          .isCloseTo(Math.hypot(x, y), withinPercentage(0.1));
      assertThat(session.read(problem.layout.drawCount())).containsExactly(1, 0);
    }
  }
}
