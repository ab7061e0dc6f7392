package org.stipple.kernels.cpu;

import static org.stipple.kernels.cpu.Lanes.LANES;
import static org.stipple.kernels.cpu.Lanes.load;
import static org.stipple.kernels.cpu.Lanes.splat;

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
      FloatVector sum = load(in, at).mul(W0);
      sum = load(in, at - 1).add(load(in, at + 1)).fma(splat(W1), sum);
      sum = load(in, at - 2).add(load(in, at + 2)).fma(splat(W2), sum);
      sum = load(in, at - 3).add(load(in, at + 3)).fma(splat(W3), sum);
      sum = load(in, at - 4).add(load(in, at + 4)).fma(splat(W4), sum);
      sum = load(in, at - 5).add(load(in, at + 5)).fma(splat(W5), sum);
      sum.intoArray(out, GROUP * x + offset);
    }
  }

  private static void down(
      float[] g0, float[] g1, float[] g2, float[] g3, float[] out, int floats) {
    FloatVector w1 = splat(W1);
    FloatVector w2 = splat(W2);
    FloatVector w3 = splat(W3);
    FloatVector w4 = splat(W4);
    FloatVector w5 = splat(W5);
    for (int at = 0; at < floats; at += GROUP * LANES) {
      FloatVector a = load(g0, at);
      FloatVector b = load(g0, at + LANES);
      FloatVector c = load(g0, at + 2 * LANES);
      FloatVector d = load(g0, at + 3 * LANES);
      FloatVector e = load(g1, at);
      FloatVector f = load(g1, at + LANES);
      FloatVector g = load(g1, at + 2 * LANES);
      FloatVector h = load(g1, at + 3 * LANES);
      FloatVector i = load(g2, at);
      FloatVector j = load(g2, at + LANES);
      FloatVector k = load(g2, at + 2 * LANES);
      FloatVector l = load(g2, at + 3 * LANES);
      FloatVector m = load(g3, at);
      FloatVector n = load(g3, at + LANES);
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
