package org.stipple.scene.geometry;

import java.util.Arrays;
import org.stipple.scene.Parallel;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;

/**
 * A grid of cubes, each of which keeps the point nearest to its middle. The points are first dealt
 * into bins by their cube, so that each bin's table of cubes fits the processor's cache.
 */
final class Cubes {
  private static final int BIN_BITS = 8;
  private static final int BINS = 1 << BIN_BITS;

  /** A dealt point is the bits of its x, y and z, and its row. */
  private static final int POINT = 4;

  /**
   * A cube is the bits of its corner, of its best point's distance from its middle, and that row.
   */
  private static final int CUBE = 5;

  private static final int DISTANCE = 3;
  private static final int ROW = 4;
  private static final int HAND_ROWS = 1 << 14;

  private final double width;

  /** Some rows' points, bin after bin. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Hand(int[] points, int[] starts) {}

  Cubes(double width) {
    this.width = Math.clamp(width, Float.MIN_VALUE, Float.MAX_VALUE);
  }

  /** Of points that are equally near, the first stays. */
  Rows middlemost(PointLayer layer, Rows among, Progress progress) {
    Hand[] hands = new Hand[Math.ceilDiv(layer.count(), HAND_ROWS)];
    Parallel.forEach(
        hands.length,
        "Thinning",
        progress.part(0, 0.5),
        hand -> hands[hand] = deal(layer, among, hand * HAND_ROWS));
    int[][] kept = new int[BINS][];
    Parallel.forEach(
        BINS, "Thinning", progress.part(0.5, 1), bin -> kept[bin] = choose(hands, bin));
    return Rows.of(Arrays.stream(kept).flatMapToInt(Arrays::stream).toArray());
  }

  private Hand deal(PointLayer layer, Rows among, int first) {
    int count = Math.min(HAND_ROWS, layer.count() - first);
    float[][] p = new float[3][count];
    for (int axis = 0; axis < 3; axis++) {
      layer.table().column(PointLayer.XYZ.get(axis)).copyTo(first, count, p[axis]);
    }
    short[] bins = new short[count];
    int[] starts = new int[BINS + 1];
    for (int i = 0; i < count; i++) {
      long hash = hash(corner(p[0][i]), corner(p[1][i]), corner(p[2][i]));
      bins[i] = (short) (among.has(first + i) ? hash >>> (Long.SIZE - BIN_BITS) : BINS);
      starts[bins[i]] += POINT;
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    return new Hand(sorted(p, first, bins, starts), starts);
  }

  /** Moves each bin's end back to its start. */
  private static int[] sorted(float[][] p, int first, short[] bins, int[] ends) {
    int[] points = new int[POINT * bins.length];
    for (int i = bins.length - 1; i >= 0; i--) {
      ends[bins[i]] -= POINT;
      int at = ends[bins[i]];
      points[at] = Float.floatToRawIntBits(p[0][i]);
      points[at + 1] = Float.floatToRawIntBits(p[1][i]);
      points[at + 2] = Float.floatToRawIntBits(p[2][i]);
      points[at + 3] = first + i;
    }
    return points;
  }

  private int[] choose(Hand[] hands, int bin) {
    Winners winners = new Winners();
    for (Hand hand : hands) {
      for (int at = hand.starts[bin]; at < hand.starts[bin + 1]; at += POINT) {
        float x = Float.intBitsToFloat(hand.points[at]);
        float y = Float.intBitsToFloat(hand.points[at + 1]);
        float z = Float.intBitsToFloat(hand.points[at + 2]);
        int distance =
            Float.floatToRawIntBits((float) (1 + offMiddle(x) + offMiddle(y) + offMiddle(z)));
        winners.offer(corner(x), corner(y), corner(z), distance, hand.points[at + 3]);
      }
    }
    return winners.rows();
  }

  /** As a float, which names a cube however far out it lies. */
  private int corner(float value) {
    return Float.floatToRawIntBits((float) (Math.floor(value / width) * width + 0.0));
  }

  private double offMiddle(float value) {
    double offset = value / width - Math.floor(value / width) - 0.5;
    return offset * offset;
  }

  private static long hash(int x, int y, int z) {
    long mixed = x * 0x9e3779b97f4a7c15L + y * 0xc2b2ae3d27d4eb4fL + z * 0x165667b19e3779f9L;
    return (mixed ^ (mixed >>> 32)) * 0x9e3779b97f4a7c15L;
  }

  /** An open-addressed table of cubes. A distance is at least 1, so 0 marks a free place. */
  private static final class Winners {
    private int mask = 255;
    private int[] cubes = new int[CUBE * (mask + 1)];
    private int count;

    void offer(int x, int y, int z, int distance, int row) {
      int slot = (int) (hash(x, y, z) >>> 24) & mask;
      int at = CUBE * slot;
      while (cubes[at + DISTANCE] != 0
          && (cubes[at] != x || cubes[at + 1] != y || cubes[at + 2] != z)) {
        slot = (slot + 1) & mask;
        at = CUBE * slot;
      }
      boolean free = cubes[at + DISTANCE] == 0;
      if (free || distance < cubes[at + DISTANCE]) {
        cubes[at] = x;
        cubes[at + 1] = y;
        cubes[at + 2] = z;
        cubes[at + DISTANCE] = distance;
        cubes[at + ROW] = row;
      }
      if (free && ++count > mask / 2) {
        grow();
      }
    }

    int[] rows() {
      int[] rows = new int[count];
      for (int at = 0, found = 0; found < count; at += CUBE) {
        rows[found] = cubes[at + ROW];
        found += Integer.signum(cubes[at + DISTANCE]);
      }
      return rows;
    }

    private void grow() {
      int[] old = cubes;
      mask = 4 * mask + 3;
      cubes = new int[CUBE * (mask + 1)];
      count = 0;
      for (int at = 0; at < old.length; at += CUBE) {
        if (old[at + DISTANCE] != 0) {
          offer(old[at], old[at + 1], old[at + 2], old[at + DISTANCE], old[at + ROW]);
        }
      }
    }
  }
}
