package org.stipple.kernels.cpu;

import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GT;
import static org.stipple.kernels.cpu.Lanes.FLOATS;
import static org.stipple.kernels.cpu.Lanes.LANES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;

/** Adds up the lanes of many vectors at once, in a fixed order, for about one shuffle a vector. */
final class LaneSums {
  private static final int LEVELS = Integer.numberOfTrailingZeros(LANES);

  /** For each level, the lane that each is paired with, and whether it is the upper of the two. */
  private static final int[] PARTNERS = new int[LEVELS * LANES];

  private static final float[] UPPER = new float[LEVELS * LANES];

  static {
    for (int level = 0; level < LEVELS; level++) {
      for (int lane = 0; lane < LANES; lane++) {
        PARTNERS[level * LANES + lane] = lane ^ (1 << level);
        UPPER[level * LANES + lane] = (lane >> level) & 1;
      }
    }
  }

  private LaneSums() {}

  /**
   * Leaves the sum of vector i in {@code vectors[i]}. The array has room for a multiple of LANES
   * vectors.
   */
  static void reduce(float[] vectors, int count) {
    int left = count;
    for (int level = 0; level < LEVELS; level++) {
      left = (left + 1) / 2;
      fold(vectors, left * LANES, level);
    }
  }

  /** Halves the number of vectors: the lower lanes of each pair keep the first one's sums. */
  private static void fold(float[] vectors, int floats, int level) {
    IntVector partner = IntVector.fromArray(Lanes.INTS, PARTNERS, level * LANES);
    VectorMask<Float> upper = fromArray(FLOATS, UPPER, level * LANES).compare(GT, 0f);
    for (int at = 0; at < floats; at += LANES) {
      FloatVector first = fromArray(FLOATS, vectors, 2 * at);
      FloatVector second = fromArray(FLOATS, vectors, 2 * at + LANES);
      FloatVector swapped =
          partner.selectFrom(second.blend(first, upper).reinterpretAsInts()).reinterpretAsFloats();
      first.blend(second, upper).add(swapped).intoArray(vectors, at);
    }
  }
}
