package org.stipple.kernels.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static org.stipple.kernels.cpu.Lanes.FLOATS;
import static org.stipple.kernels.cpu.Lanes.LANES;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/**
 * SSIM's Gaussian window, 11 wide with sigma 1.5, over a stream of rows. Rows go in four at a time
 * and are blurred across; four rows blurred both ways then come out, which saves most of the loads.
 */
final class Blur {
  static final int GROUP = 4;
  static final int RADIUS = 5;

  /**
   * How many groups go in after the one with a result's first input row, before the result is
   * ready.
   */
  static final int DELAY = 3;

  /** Zeros on each side of the input row. */
  static final int PAD = 16;

  private static final float W0 = 0.26601171f;
  private static final float W1 = 0.21300554f;
  private static final float W2 = 0.10936069f;
  private static final float W3 = 0.03600077f;
  private static final float W4 = 0.00759876f;
  private static final float W5 = 0.00102838f;

  /** The row to be blurred next, from {@link #PAD} on. */
  float[] input = new float[0];

  /** The latest result: row r of the column at x is at {@code GROUP x + r LANES}. */
  float[] output = new float[0];

  /** The last four groups, laid out like the output. */
  private final float[][] groups = new float[DELAY + 1][0];

  private int width;

  /** Prepares for rows whose width is a multiple of the vector's. */
  void begin(int rowWidth) {
    width = rowWidth;
    if (output.length < GROUP * width) {
      input = new float[width + 2 * PAD];
      output = new float[GROUP * width];
      Arrays.setAll(groups, _ -> new float[GROUP * width]);
    }
    Arrays.fill(input, 0);
  }

  /** Takes the input as a row of a group. */
  void push(int group, int row) {
    across(input, groups[group & DELAY], row * LANES, width);
  }

  /** Makes the four rows that start {@link #RADIUS} below a group's first. */
  void pull(int group) {
    down(
        groups[group & DELAY],
        groups[(group + 1) & DELAY],
        groups[(group + 2) & DELAY],
        groups[(group + 3) & DELAY],
        output,
        GROUP * width);
  }

  private static void across(float[] in, float[] out, int offset, int width) {
    for (int x = 0; x < width; x += LANES) {
      int at = PAD + x;
      FloatVector sum = fromArray(FLOATS, in, at).mul(W0);
      sum =
          fromArray(FLOATS, in, at - 1)
              .add(fromArray(FLOATS, in, at + 1))
              .fma(broadcast(FLOATS, W1), sum);
      sum =
          fromArray(FLOATS, in, at - 2)
              .add(fromArray(FLOATS, in, at + 2))
              .fma(broadcast(FLOATS, W2), sum);
      sum =
          fromArray(FLOATS, in, at - 3)
              .add(fromArray(FLOATS, in, at + 3))
              .fma(broadcast(FLOATS, W3), sum);
      sum =
          fromArray(FLOATS, in, at - 4)
              .add(fromArray(FLOATS, in, at + 4))
              .fma(broadcast(FLOATS, W4), sum);
      sum =
          fromArray(FLOATS, in, at - 5)
              .add(fromArray(FLOATS, in, at + 5))
              .fma(broadcast(FLOATS, W5), sum);
      sum.intoArray(out, GROUP * x + offset);
    }
  }

  private static void down(
      float[] g0, float[] g1, float[] g2, float[] g3, float[] out, int floats) {
    FloatVector w1 = broadcast(FLOATS, W1);
    FloatVector w2 = broadcast(FLOATS, W2);
    FloatVector w3 = broadcast(FLOATS, W3);
    FloatVector w4 = broadcast(FLOATS, W4);
    FloatVector w5 = broadcast(FLOATS, W5);
    for (int at = 0; at < floats; at += GROUP * LANES) {
      FloatVector a = fromArray(FLOATS, g0, at);
      FloatVector b = fromArray(FLOATS, g0, at + LANES);
      FloatVector c = fromArray(FLOATS, g0, at + 2 * LANES);
      FloatVector d = fromArray(FLOATS, g0, at + 3 * LANES);
      FloatVector e = fromArray(FLOATS, g1, at);
      FloatVector f = fromArray(FLOATS, g1, at + LANES);
      FloatVector g = fromArray(FLOATS, g1, at + 2 * LANES);
      FloatVector h = fromArray(FLOATS, g1, at + 3 * LANES);
      FloatVector i = fromArray(FLOATS, g2, at);
      FloatVector j = fromArray(FLOATS, g2, at + LANES);
      FloatVector k = fromArray(FLOATS, g2, at + 2 * LANES);
      FloatVector l = fromArray(FLOATS, g2, at + 3 * LANES);
      FloatVector m = fromArray(FLOATS, g3, at);
      FloatVector n = fromArray(FLOATS, g3, at + LANES);
      a.add(k)
          .fma(
              w5, b.add(j).fma(w4, c.add(i).fma(w3, d.add(h).fma(w2, e.add(g).fma(w1, f.mul(W0))))))
          .intoArray(out, at);
      b.add(l)
          .fma(
              w5, c.add(k).fma(w4, d.add(j).fma(w3, e.add(i).fma(w2, f.add(h).fma(w1, g.mul(W0))))))
          .intoArray(out, at + LANES);
      c.add(m)
          .fma(
              w5, d.add(l).fma(w4, e.add(k).fma(w3, f.add(j).fma(w2, g.add(i).fma(w1, h.mul(W0))))))
          .intoArray(out, at + 2 * LANES);
      d.add(n)
          .fma(
              w5, e.add(m).fma(w4, f.add(l).fma(w3, g.add(k).fma(w2, h.add(j).fma(w1, i.mul(W0))))))
          .intoArray(out, at + 3 * LANES);
    }
  }
}
