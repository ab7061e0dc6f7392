package org.stipple.kernels.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.api.Step;
import org.stipple.kernels.api.Target;
import org.stipple.kernels.contract.Problem;
import org.stipple.kernels.contract.Tested;

/** CUDA against the CPU back end. */
class AgreementTest {
  /** What is hard for a GPU. A session starts with room for one pair a splat, so most must grow. */
  enum Case {
    NO_MULTIPLE_OF_A_TILE,
    ONE_PIXEL,
    NO_SPLAT,
    NO_VISIBLE_SPLAT,
    ONE_SPLAT_COVERS_ALL,
    THOUSANDS_IN_A_TILE,
    OVER_256_TILES,
    EQUAL_DEPTHS,
    HINDERED;

    Problem problem() {
      Problem problem =
          switch (this) {
            case NO_MULTIPLE_OF_A_TILE, HINDERED -> new Problem(1, 300, 75, 41, 3);
            case ONE_PIXEL -> new Problem(2, 40, 1, 1, 1);
            case NO_SPLAT -> new Problem(3, 0, 20, 17, 0);
            case NO_VISIBLE_SPLAT, EQUAL_DEPTHS -> new Problem(4, 200, 33, 31, 1);
            case ONE_SPLAT_COVERS_ALL -> new Problem(5, 1, 130, 70, 2);
            case THOUSANDS_IN_A_TILE -> new Problem(6, 7000, 16, 16, 0);
            case OVER_256_TILES -> new Problem(7, 30, 290, 250, 0);
          };
      Random random = new Random(0);
      if (this == EQUAL_DEPTHS) {
        System.arraycopy(new float[] {1, 0, 0, 0}, 0, problem.pose, 0, 4);
      }
      for (int i = 0; i < problem.count(); i++) {
        double x = random.nextDouble(-1, 1);
        double y = random.nextDouble(-1, 1);
        switch (this) {
          case NO_VISIBLE_SPLAT -> problem.place(i, i % 2 * 50, y, i % 2 == 0 ? -1 : 2, -3, 1);
          case ONE_SPLAT_COVERS_ALL -> problem.place(i, 0.2, 0.1, 2, 0.3f, 1);
          case THOUSANDS_IN_A_TILE ->
              problem.place(i, x, y, 2 + i * 7919 % 7000 / 7e3, -2.5f, -4.5f);
          case EQUAL_DEPTHS -> problem.place(i, x, y, 2, -2, 1);
          default -> {}
        }
      }
      problem.hindrance =
          this == HINDERED
              ? new Step.Hindrance(0x3080f0, 0.3f, 77, 0.02f, 0.05f)
              : Step.Hindrance.NONE;
      return problem;
    }
  }

  private static float[] joined(float[][] planes, int from, int to) {
    FloatBuffer all = FloatBuffer.allocate((to - from) * planes[from].length);
    Arrays.stream(planes, from, to).forEach(all::put);
    return all.array();
  }

  private static double decibels(float[] actual, float[] expected) {
    return -10
        * Math.log10(
            IntStream.range(0, expected.length)
                .mapToDouble(i -> Math.pow(actual[i] - expected[i], 2))
                .average()
                .orElseThrow());
  }

  @ParameterizedTest
  @EnumSource
  void picturesAgree(Case hard) {
    Problem problem = hard.problem();
    try (Session gpu = problem.open(Tested.device());
        Session cpu = problem.open(Tested.cpu())) {
      for (boolean depth : new boolean[] {false, true}) {
        float[][] expected = cpu.render(problem.lens, problem.pose, depth).planes();
        float[][] actual = gpu.render(problem.lens, problem.pose, depth).planes();
        double least =
            IntStream.range(0, expected.length)
                .mapToDouble(plane -> decibels(actual[plane], expected[plane]))
                .min()
                .orElseThrow();
        System.out.printf(Locale.ROOT, "%s: pictures agree to %.1f dB%n", hard, least);
        assertThat(least).isGreaterThan(55);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void gradientsAgree(Case hard) {
    Problem problem = hard.problem();
    int pose = problem.layout.parameters();
    int[] groups = {
      Layout.POSITION,
      Layout.SCALE,
      Layout.ROTATION,
      Layout.OPACITY,
      Layout.harmonic(0, 0),
      pose,
      pose + 1
    };
    for (float depthWeight : new float[] {0, 0.3f}) {
      try (Session gpu = problem.open(Tested.device());
          Session cpu = problem.open(Tested.cpu())) {
        float[][] expected = problem.gradients(cpu, depthWeight);
        float[][] actual = problem.gradients(gpu, depthWeight);
        double worst =
            IntStream.range(1, groups.length)
                .mapToDouble(
                    g ->
                        Problem.relativeError(
                            joined(actual, groups[g - 1], groups[g]),
                            joined(expected, groups[g - 1], groups[g])))
                .max()
                .orElseThrow();
        System.out.printf(Locale.ROOT, "%s: gradients differ by %.1e of their norm%n", hard, worst);
        assertThat(worst).isLessThan(1e-3);
        assertThat(gpu.takeLoss()).isCloseTo(cpu.takeLoss(), within(1e-4));
      }
    }
  }

  @Test
  void everyPlaneAgreesAfterStepsWithTheFilterAndTheRestraints() {
    Problem problem = Case.HINDERED.problem();
    float[][] expected = problem.train(Tested.cpu(), 2);
    float[][] actual = problem.train(Tested.device(), 2);
    int covariance = problem.layout.covariance(0, 0);
    for (int plane = 0, end; plane < expected.length; plane = end) {
      // P counts as one, since what lies off its diagonal is only rounding here.
      end = plane + (plane == covariance ? 6 : 1);
      assertThat(Problem.relativeError(joined(actual, plane, end), joined(expected, plane, end)))
          .as("plane %d", plane)
          .isLessThan(0.01);
    }
  }

  @Test
  void stepsThatWereQueuedBehindAFullBufferAreEachDoneOnce() {
    Problem problem = new Problem(8, 100, 12, 9, 0);
    List<Target> targets =
        IntStream.range(0, 40)
            .mapToObj(view -> new Problem(view, 0, 12 + view % 4 * 20, 9 + view % 4 * 12, 0).target)
            .toList();
    try (Session gpu = problem.open(Tested.device(), targets);
        Session cpu = problem.open(Tested.cpu(), targets)) {
      int[] views = {0, 0, 37, 34, 0, 39, 1};
      for (int i = 0; i < views.length; i++) {
        Step usual = problem.step(i + 1, 1e-4f, 0, false);
        Step step =
            new Step(i + 1, views[i], 0, 0.2f, i % 2, usual.rates(), false, 0, usual.hindrance());
        gpu.step(step);
        cpu.step(step);
      }

      assertThat(gpu.takeLoss()).isCloseTo(cpu.takeLoss(), within(1e-4));
      assertThat(gpu.read(problem.layout.drawCount()))
          .isEqualTo(cpu.read(problem.layout.drawCount()))
          .contains(views.length);
      for (int view = 0; view < targets.size(); view++) {
        assertThat(gpu.readPose(view)).containsExactly(cpu.readPose(view), within(1e-3f));
      }
    }
  }
}
