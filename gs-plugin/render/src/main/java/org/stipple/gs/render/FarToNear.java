package org.stipple.gs.render;

import java.nio.FloatBuffer;
import java.util.Arrays;

/** Orders splats for blending from the back, by a radix sort of their depths. */
final class FarToNear {
  private static final int BITS = 11;

  private final float[][] positions;

  /** A key in the high half, and a row in the low. */
  private long[] keys;

  private long[] spare;

  FarToNear(float[][] positions) {
    this.positions = positions;
    keys = new long[positions[0].length];
    spare = new long[keys.length];
  }

  /**
   * Writes the rows by falling {@code (x, y, z) . position}. Of two at one depth, the earlier is
   * the nearer.
   */
  void sort(float x, float y, float z, FloatBuffer order) {
    for (int row = 0; row < keys.length; row++) {
      int bits =
          Float.floatToRawIntBits(
              x * positions[0][row] + y * positions[1][row] + z * positions[2][row]);
      // This makes the bits of floats of either sign rise as unsigned numbers.
      keys[row] = ((long) (bits ^ ((bits >> 31) | Integer.MIN_VALUE)) << 32) | row;
    }
    for (int shift = 32; shift < 64; shift += BITS) {
      pass(shift);
    }
    for (int i = 0; i < keys.length; i++) {
      order.put(i, (float) (int) keys[keys.length - 1 - i]);
    }
  }

  private void pass(int shift) {
    int mask = (1 << BITS) - 1;
    int[] starts = new int[mask + 2];
    for (long key : keys) {
      starts[1 + ((int) (key >>> shift) & mask)]++;
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    long[] sorted = spare;
    for (long key : keys) {
      sorted[starts[(int) (key >>> shift) & mask]++] = key;
    }
    spare = keys;
    keys = sorted;
  }
}
