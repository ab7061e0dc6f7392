package org.stipple.kernels.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;

class RenderTest {
  private static void assertMatchesReference(Problem problem) {
    double[][] expected = new Reference(problem).render();
    try (Session session = problem.open(Tested.device())) {
      float[][] actual = session.render(problem.lens, problem.pose, true).planes();
      for (int plane = 0; plane < expected.length; plane++) {
        double squares = 0;
        for (int i = 0; i < expected[plane].length; i++) {
          squares += Math.pow(actual[plane][i] - expected[plane][i], 2);
        }
        assertThat(Math.sqrt(squares / expected[plane].length))
            .as("plane %d", plane)
            .isLessThan(1e-4);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 20, 20", "1, 1, 1", "40, 131, 70", "3000, 67, 33"})
  void picturesMatchThePlainRenderer(int count, int width, int height) {
    assertMatchesReference(new Problem(count, count, width, height, 3));
  }

  @Test
  void specksNeedlesAndSplatsThatFillThePictureAreDrawnExactly() {
    Problem problem = new Problem(5, 300, 131, 99, 1);
    for (int i = 0; i < problem.count(); i++) {
      problem.parameters[Layout.SCALE][i] = i % 10 == 0 ? 3 : -6;
      problem.parameters[Layout.SCALE + 1][i] = -7;
      problem.parameters[Layout.SCALE + 2][i] = -30;
    }
    problem.place(1, 0, 0, 4, 4, 0);
    assertMatchesReference(problem);
  }

  @ParameterizedTest
  @ValueSource(floats = {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, 1e30f})
  void aWildValueNeverSpreadsToOtherSplats(float wild) {
    Problem problem = new Problem(6, 60, 40, 40, 1);
    int spoilt = problem.parameters.length;
    for (int plane = 0; plane < spoilt; plane++) {
      problem.parameters[plane][plane] = wild;
    }
    try (Session session = problem.open(Tested.device())) {
      for (int step = 1; step <= 3; step++) {
        session.step(problem.step(step, 0.01f, 0, true));
      }
      assertThat(session.takeLoss()).isFinite();
      for (int plane = 0; plane < problem.layout.planes(); plane++) {
        float[] values = session.read(plane);
        assertThat(IntStream.range(spoilt, values.length)).allMatch(i -> Float.isFinite(values[i]));
      }
    }
  }
}
