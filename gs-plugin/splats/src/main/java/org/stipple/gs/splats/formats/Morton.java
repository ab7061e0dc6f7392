package org.stipple.gs.splats.formats;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.stipple.scene.PointLayer;

/** An order in which rows that follow each other lie near each other. */
public final class Morton {
  private static final int CELLS = 1 << 10;

  /** A cell with more rows gets a grid of its own, so that a far stray does not blunt the order. */
  private static final int CROWD = 32;

  private Morton() {}

  /** The rows along a Z-shaped curve. Positions must be finite. */
  public static int[] order(PointLayer layer) {
    long[] keys = IntStream.range(0, layer.count()).asLongStream().toArray();
    sort(layer.positions(), keys, 0, keys.length);
    return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
  }

  /** A key has its cell above its row. */
  private static void sort(float[][] positions, long[] keys, int from, int to) {
    double[] low = new double[3];
    double side = 0;
    for (int axis = 0; axis < 3; axis++) {
      float least = Float.MAX_VALUE;
      float most = -Float.MAX_VALUE;
      for (int i = from; i < to; i++) {
        least = Math.min(least, positions[axis][(int) keys[i]]);
        most = Math.max(most, positions[axis][(int) keys[i]]);
      }
      low[axis] = least;
      side = Math.max(side, (double) most - least);
    }
    if (!(side > 0 && Double.isFinite(side))) {
      return;
    }
    for (int i = from; i < to; i++) {
      int row = (int) keys[i];
      int cell = 0;
      for (int axis = 0; axis < 3; axis++) {
        int step = (int) ((positions[axis][row] - low[axis]) / side * CELLS);
        cell |= spread(Math.min(step, CELLS - 1)) << axis;
      }
      keys[i] = (long) cell << 32 | row;
    }
    Arrays.parallelSort(keys, from, to);
    for (int start = from, end = from; start < to; start = end) {
      while (end < to && keys[end] >> 32 == keys[start] >> 32) {
        end++;
      }
      if (end - start > CROWD) {
        sort(positions, keys, start, end);
      }
    }
  }

  /** Puts two zeros between each of ten bits. */
  private static int spread(int bits) {
    int wide = (bits | bits << 16) & 0x030000ff;
    wide = (wide | wide << 8) & 0x0300f00f;
    wide = (wide | wide << 4) & 0x030c30c3;
    return (wide | wide << 2) & 0x09249249;
  }
}
