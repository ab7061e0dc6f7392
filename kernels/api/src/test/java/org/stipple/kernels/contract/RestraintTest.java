package org.stipple.kernels.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Poses;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.api.Splatting;
import org.stipple.kernels.api.Step;
import org.stipple.kernels.api.Target;

class RestraintTest {
  @Test
  void dropoutLeavesOutItsShareAndOtherSplatsForAnotherKey() {
    IntPredicate first = row -> Splatting.drops(new Step.Hindrance(0, 0.3f, 1, 0, 0), row);
    IntPredicate second = row -> Splatting.drops(new Step.Hindrance(0, 0.3f, 2, 0, 0), row);
    assertThat(IntStream.range(0, 100_000).filter(first).count()).isBetween(29_000L, 31_000L);
    assertThat(IntStream.range(0, 100_000).filter(first.and(second)).count())
        .isBetween(8_500L, 9_500L);
  }

  @Test
  void onlyDrawnSplatsDecay() {
    Problem problem = new Problem(1, 2, 40, 40, 0);
    problem.place(0, 0, 0, 2, -2, 1);
    problem.place(1, 0, 0, -2, -2, 1);
    problem.hindrance = new Step.Hindrance(0, 0, 0, 0.25f, 0);
    try (Session session = problem.open(Tested.device())) {
      session.step(problem.step(1, 0, 0, false));
      assertThat(session.read(Layout.OPACITY)).containsExactly(0.75f, 1);
    }
  }

  @Test
  void exposuresMoveApartAndKeepAMeanOfZero() {
    Problem problem = new Problem(2, 60, 40, 40, 0);
    Arrays.fill(problem.pose, Poses.EXPOSURE, Poses.PARAMETERS, 0);
    Target white =
        new Target(problem.lens, IntStream.generate(() -> 0xffffff).limit(1600).toArray(), null);
    try (Session session = problem.open(Tested.device(), List.of(white, problem.target))) {
      session.step(problem.step(1, 0.01f, 0, false));
      for (int k = Poses.EXPOSURE; k < Poses.PARAMETERS; k++) {
        assertThat(session.readPose(0)[k])
            .isPositive()
            .isCloseTo(-session.readPose(1)[k], within(1e-9f));
      }
    }
  }

  @Test
  void aNewTargetOfAnotherSizeIsTrainedOnAsIfItWereTheFirst() {
    Problem large = new Problem(3, 60, 90, 70, 0);
    try (Session changed =
            large.open(Tested.device(), List.of(new Problem(3, 60, 45, 35, 0).target));
        Session direct = large.open(Tested.device())) {
      changed.step(large.step(1, 0, 0.1f, false));
      double small = changed.takeLoss();
      changed.retarget(List.of(large.target));
      changed.step(large.step(2, 0, 0.1f, false));
      direct.step(large.step(1, 0, 0.1f, false));
      assertThat(changed.takeLoss())
          .isCloseTo(direct.takeLoss(), within(1e-6))
          .isNotCloseTo(small, within(1e-4));
    }
  }

  @Test
  void onlyTheAxesThatAreTooLongOfDrawnSplatsShrink() {
    Problem problem = new Problem(1, 2, 40, 40, 0);
    problem.place(0, 0, 0, 2, -2, 1);
    problem.place(1, 0, 0, -2, -2, 1);
    problem.hindrance = new Step.Hindrance(0, 0, 0, 0, (float) Math.exp(-1.9) / 2);
    try (Session session = problem.open(Tested.device())) {
      session.step(problem.step(1, 0, 0, false));
      assertThat(session.read(Layout.SCALE)).containsExactly(-2, -2);
      assertThat(session.read(Layout.SCALE + 2))
          .containsExactly(new float[] {-1.9f, -1.6f}, within(0.005f));
    }
  }
}
