package org.stipple.kernels.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Poses;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.api.Stage;

class StateTest {
  private static List<float[]> planes(Session session, Layout layout) {
    return IntStream.range(0, layout.planes()).mapToObj(session::read).toList();
  }

  @Test
  void aNewSessionIsAllZerosAndKeepsWhatIsWritten() {
    Problem problem = new Problem(1, 130, 8, 8, 2);
    try (Session session = Tested.device().open(problem.layout, 130, List.of(problem.target))) {
      assertThat(planes(session, problem.layout))
          .allSatisfy(plane -> assertThat(plane).containsOnly(0));
      assertThat(session.readPose(0)).hasSize(Poses.FLOATS).containsOnly(0);
      assertThat(session.takeLoss()).isNaN();

      IntStream.range(0, problem.layout.planes())
          .forEach(plane -> session.write(plane, problem.filled(plane)));

      IntStream.range(0, problem.layout.planes())
          .forEach(plane -> assertThat(session.read(plane)).containsOnly(plane));
      assertThatThrownBy(() -> session.write(0, new float[3]))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 700})
  void gatherMovesEveryPlaneAndClearsTheMomentsOfFreshRows(int count) {
    Problem problem = new Problem(10, 200, 40, 40, 1);
    int[] rows = new Random(count).ints(count, 0, 200).toArray();
    boolean[] fresh = new boolean[count];
    IntStream.range(0, count).forEach(i -> fresh[i] = i % 3 == 1);
    try (Session session = problem.open(Tested.device())) {
      session.step(problem.step(1, 0.01f, 0, true));
      List<float[]> before = planes(session, problem.layout);

      session.gather(rows, fresh);

      for (int plane = 0; plane < before.size(); plane++) {
        float[] expected = new float[count];
        for (int i = 0; i < count; i++) {
          expected[i] = fresh[i] && problem.layout.isMoment(plane) ? 0 : before.get(plane)[rows[i]];
        }
        assertThat(session.read(plane)).isEqualTo(expected);
      }
      session.step(problem.step(2, 0.01f, 0, true));
      assertThat(session.takeLoss()).isBetween(0.1, 1.0);
    }
  }

  @Test
  void aSnapshotIsOfItsOwnStepOnAnyThreadAndOutlivesItsSession() {
    Problem problem = new Problem(2, 150, 20, 20, 1);
    int parameters = problem.layout.parameters();
    Supplier<float[][]> last;
    float[][] moved;
    try (Session session = problem.open(Tested.device())) {
      Supplier<float[][]> first = session.snapshot(parameters);
      session.step(problem.step(1, 0.01f, 0, false));
      assertThat(CompletableFuture.supplyAsync(first).join()).isDeepEqualTo(problem.parameters);

      Supplier<float[][]> second = session.snapshot(parameters);
      float[] before = session.read(0);
      session.step(problem.step(2, 0.01f, 0, false));
      last = session.snapshot(3);
      moved = new float[][] {session.read(0), session.read(1), session.read(2)};
      assertThat(second.get()[0]).isEqualTo(before).isNotEqualTo(moved[0]);
    }
    assertThat(last.get()).isDeepEqualTo(moved);
  }

  @Test
  void stepsAreTimedByStageAndRendersAreNot() {
    Problem problem = new Problem(3, 50, 20, 20, 0);
    try (Session session = problem.open(Tested.device())) {
      session.step(problem.step(1, 0, 0, false));
      session.step(problem.step(2, 0, 0, false));
      List<Long> nanos = Arrays.stream(Stage.values()).map(session::nanos).toList();
      var _ = session.render(problem.lens, problem.pose, false);

      assertThat(nanos).allMatch(time -> time >= 0).anyMatch(time -> time > 0);
      assertThat(Arrays.stream(Stage.values()).map(session::nanos))
          .containsExactlyElementsOf(nanos);
    }
  }
}
