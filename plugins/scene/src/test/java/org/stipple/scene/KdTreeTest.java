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

      assertThat(IntStream.range(0, found.size()).map(found::row).mapToDouble(squared).toArray())
          .isEqualTo(Arrays.copyOf(all, Math.min(7, count)));
    }
  }

  /** Clumps, piles in one place and far strays, with which a leaf's own search must give up. */
  @ParameterizedTest
  @ValueSource(ints = {1, 8, 33, 700, 9000})
  void everyRowsNeighboursAreThoseOfLookingAtEveryPoint(int count) {
    Random random = new Random(count);
    float[][] p = new float[3][count];
    float[] radii = new float[count];
    for (int row = 0; row < count; row++) {
      double spread = new double[] {1, 1, 1, 1e-3, 0, row % 50 == 0 ? 1e9 : 1}[random.nextInt(6)];
      for (float[] axis : p) {
        axis[row] = (float) (spread * random.nextGaussian());
      }
      radii[row] = random.nextFloat(0.4f);
    }
    KdTree tree = new KdTree(p);
    int[] counts = tree.countWithin(radii, "", Progress.NONE);
    float[][] found = new float[count][];
    tree.forEach(
        row -> row % 7 != 1,
        9,
        "",
        Progress.NONE,
        (row, near) -> {
          found[row] = new float[near.size()];
          for (int rank = 0; rank < near.size(); rank++) {
            found[row][rank] = squared(p, row, near.row(rank));
          }
        });

    for (int row = 0; row < count; row += 1 + count / 500) {
      float[] all = new float[count];
      int within = 0;
      for (int other = 0; other < count; other++) {
        all[other] = squared(p, row, other);
        within += all[other] <= radii[row] * radii[row] ? 1 : 0;
      }
      Arrays.sort(all);
      assertThat(counts[row]).isEqualTo(within);
      assertThat(found[row])
          .isEqualTo(row % 7 == 1 ? null : Arrays.copyOf(all, Math.min(9, count)));
    }
  }

  private static float squared(float[][] p, int one, int other) {
    return Branch.squared(
        p[0][one] - p[0][other], p[1][one] - p[1][other], p[2][one] - p[2][other]);
  }
}
