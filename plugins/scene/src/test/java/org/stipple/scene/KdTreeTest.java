package org.stipple.scene;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KdTreeTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 5, 24, 25, 97, 1000, 40_000})
  void queriesAgreeWithLookingAtEveryPoint(int count) {
    Random random = new Random(count);
    float[][] p = new float[3][count];
    for (int row = 0; row < count; row++) {
      for (int axis = 0; axis < 3; axis++) {
        // Coarse values, so that many points coincide.
        p[axis][row] = Math.round(8 * random.nextGaussian()) / 8f;
      }
    }
    KdTree tree = new KdTree(p);
    Neighbours found = new Neighbours(7);

    assertThat(Arrays.stream(tree.order()).sorted().toArray())
        .isEqualTo(IntStream.range(0, count).toArray());
    for (int query = 0; query < 20; query++) {
      float x = random.nextInt(-8, 8) / 8f;
      float y = random.nextInt(-8, 8) / 8f;
      IntToDoubleFunction squared =
          row -> Vector3d.distanceSquared(x, y, 0, p[0][row], p[1][row], p[2][row]);
      double[] all = IntStream.range(0, count).mapToDouble(squared).sorted().toArray();
      tree.nearest(x, y, 0, found);

      assertThat((long) tree.countWithin(x, y, 0, 0.75f))
          .isEqualTo(Arrays.stream(all).filter(d -> d <= 0.5625).count());
      assertThat(IntStream.range(0, found.size()).map(found::row).mapToDouble(squared).toArray())
          .isEqualTo(Arrays.copyOf(all, Math.min(7, count)));
    }
  }
}
