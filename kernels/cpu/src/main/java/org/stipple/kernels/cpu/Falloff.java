package org.stipple.kernels.cpu;

import org.stipple.kernels.api.Splatting;

/**
 * A splat's alpha in four multiply-adds, which is most of what blending costs.
 *
 * <p>At m standard deviations, let {@code z = level + K m²}, with {@code level = -(OFFSET + SLOPE
 * log2 opacity)}. Squaring z and adding a constant, four times over, gives {@code opacity exp(-m² /
 * 2)} within 6e-5 of its value, for every alpha from 1/255 to 1. The six constants are a
 * least-squares fit.
 */
final class Falloff {
  static final float OFFSET = 0.7523263f;
  static final float SLOPE = 0.06517124f;
  static final float C1 = 0.20408206f;
  static final float C2 = 0.55317634f;
  static final float C3 = -0.31326202f;
  static final float C4 = -0.0010564047f;

  static final float K = SLOPE * Lanes.LOG2_E / 2;

  /** Alpha counts up to this z. */
  static final float CUT =
      (float) -(OFFSET + SLOPE * StrictMath.log(Splatting.MIN_ALPHA) / StrictMath.log(2));

  /**
   * Positive floats are ordered as their bits are, and the minimum of integers is one instruction.
   */
  static final int MAX_ALPHA_BITS = Float.floatToRawIntBits(Splatting.MAX_ALPHA);

  private Falloff() {}
}
