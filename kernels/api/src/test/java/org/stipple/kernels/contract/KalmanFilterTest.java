package org.stipple.kernels.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;

class KalmanFilterTest {
  private static SimpleMatrix covariance(Session session, Layout layout, int splat) {
    SimpleMatrix p = new SimpleMatrix(3, 3);
    for (int k = 0; k < 9; k++) {
      p.set(k, session.read(layout.covariance(k / 3, k % 3))[splat]);
    }
    return p;
  }

  private static SimpleMatrix position(Session session, int splat) {
    return new SimpleMatrix(
        IntStream.range(0, 3).mapToDouble(axis -> session.read(axis)[splat]).toArray());
  }

  @ParameterizedTest
  @ValueSource(floats = {0, 0.5f})
  void theUpdateEqualsTheMatrixForm(float depthWeight) {
    Problem problem = new Problem(11, 20, 40, 40, 0);
    problem.place(0, 0, 0, -1, -2, 0);
    SimpleMatrix root = new SimpleMatrix(3, 3, true, 0.2, 0, 0, 0.1, 0.15, 0, -0.05, 0.12, 0.1);
    SimpleMatrix start = root.mult(root.transpose());
    double[][] view =
        Reference.rotation(problem.pose[0], problem.pose[1], problem.pose[2], problem.pose[3]);
    SimpleMatrix eye =
        new SimpleMatrix(view)
            .transpose()
            .mult(
                new SimpleMatrix(new double[] {problem.pose[4], problem.pose[5], problem.pose[6]}))
            .negative();
    Layout layout = problem.layout;

    try (Session before = problem.open(Tested.device());
        Session plain = problem.open(Tested.device());
        Session filtered = problem.open(Tested.device())) {
      for (int k = 0; k < 9; k++) {
        filtered.write(layout.covariance(k / 3, k % 3), problem.filled((float) start.get(k)));
      }
      plain.step(problem.step(1, 0.05f, depthWeight, false));
      filtered.step(problem.step(1, 0.05f, depthWeight, true));

      float[] drawn = filtered.read(layout.drawCount());
      assertThat(drawn).contains(0, 1);
      for (int splat = 0; splat < problem.count(); splat++) {
        SimpleMatrix x = position(before, splat);
        SimpleMatrix p = start.plus(SimpleMatrix.identity(3).scale(0.01));
        if (drawn[splat] > 0) {
          SimpleMatrix h =
              depthWeight > 0
                  ? SimpleMatrix.identity(3)
                  : x.minus(eye).transpose().svd().nullSpace().transpose();
          SimpleMatrix r = SimpleMatrix.identity(h.getNumRows()).scale(0.01);
          SimpleMatrix gain =
              p.mult(h.transpose()).mult(h.mult(p).mult(h.transpose()).plus(r).invert());
          x = x.plus(gain.mult(h).mult(position(plain, splat).minus(x)));
          p = p.minus(gain.mult(h).mult(p));
        }
        assertThat(position(filtered, splat).minus(x).normF()).isLessThan(1e-6);
        assertThat(covariance(filtered, layout, splat).minus(p).normF()).isLessThan(1e-6);
      }
    }
  }

  @Test
  @Tag("long")
  void theCovarianceStaysPositiveDefiniteWhereNoSecondViewPinsTheDepth() {
    Problem problem = new Problem(12, 8, 8, 8, 0);
    try (Session session = problem.open(Tested.device())) {
      for (int axis = 0; axis < 3; axis++) {
        session.write(problem.layout.covariance(axis, axis), problem.filled(1e6f));
      }
      for (int step = 1; step <= 500; step++) {
        session.step(problem.step(step, 0, 0, true));
      }
      for (int splat = 0; splat < problem.count(); splat++) {
        assertThat(covariance(session, problem.layout, splat).eig().getEigenvalues())
            .allMatch(value -> value.real > 0);
      }
    }
  }
}
