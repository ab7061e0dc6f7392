package org.stipple.gs.stereo;

import org.stipple.scene.Picture;

/** The pixels around one cell, to be compared with other photos. For one thread. */
final class Window {
  /** The cost of a match that another photo cannot judge. A perfect one costs 0. */
  static final float UNSEEN = 0.75f;

  private static final int SIDE = 5;
  private static final int SAMPLES = SIDE * SIDE;
  private static final float SPACING = 2;
  private static final float REACH = SPACING * (SIDE - 1) / 2;

  /** The variance of brightness that noise alone gives. */
  private static final float NOISE = 2e-5f;

  /** A sample that differs this much from the middle counts half: it may be on another surface. */
  private static final float EDGE = 0.12f;

  private static final float COLOUR_WEIGHT = 1.5f;

  private final float[] weights = new float[SAMPLES];

  /** Each sample's difference from the mean, times its weight. */
  private final float[] pattern = new float[SAMPLES];

  private float u;
  private float v;
  private int colour;
  private float variance;

  void centre(Sight sight, int cell) {
    u = Sight.middle(cell % sight.columns);
    v = Sight.middle(cell / sight.columns);
    colour = sight.colour(cell);
    float middle = sight.grey(u, v);
    float total = 0;
    float mean = 0;
    for (int k = 0; k < SAMPLES; k++) {
      pattern[k] =
          sight.grey(
              u + SPACING * (k % SIDE) - REACH, v + SPACING * Math.floorDiv(k, SIDE) - REACH);
      float unlike = (pattern[k] - middle) / EDGE;
      weights[k] = 1 / (1 + unlike * unlike);
      total += weights[k];
      mean += weights[k] * pattern[k];
    }
    variance = 0;
    for (int k = 0; k < SAMPLES; k++) {
      float deviation = pattern[k] - mean / total;
      weights[k] /= total;
      pattern[k] = weights[k] * deviation;
      variance += pattern[k] * deviation;
    }
  }

  /** Whether there is enough texture for a match to mean something. */
  boolean isTextured() {
    return variance > 2 * NOISE;
  }

  /**
   * 1 less the correlation with another photo, through a plane, and a little for unlike colours.
   */
  float cost(Warp warp, float nearness, float across, float down) {
    int cell = warp.carry(u, v, nearness);
    if (cell < 0) {
      return UNSEEN;
    }
    warp.slant(across, down);
    if (!fits(warp)) {
      return UNSEEN;
    }
    float unlike =
        COLOUR_WEIGHT * Math.max(0, Picture.difference(colour, warp.target.colour(cell)) - 0.03f);
    return Math.min(1, 1 - correlation(warp) + unlike);
  }

  /** Whether the window faces the other photo, and is neither tiny nor huge in it. */
  static boolean fits(Warp warp) {
    float wide = Math.abs(warp.rightU) + Math.abs(warp.downU);
    float tall = Math.abs(warp.rightV) + Math.abs(warp.downV);
    return warp.rightU * warp.downV - warp.rightV * warp.downU > 0.15f
        && wide * REACH < Sight.PAD - 2
        && tall * REACH < Sight.PAD - 2;
  }

  private float correlation(Warp warp) {
    Sight other = warp.target;
    float sum = 0;
    float squares = 0;
    float product = 0;
    int rightX = (int) (SPACING * Sight.FINE * warp.rightU);
    int rightY = (int) (SPACING * Sight.FINE * warp.rightV);
    int downX = (int) (SPACING * Sight.FINE * warp.downU);
    int downY = (int) (SPACING * Sight.FINE * warp.downV);
    int rowX = Sight.fine(warp.u) - SIDE / 2 * (rightX + downX);
    int rowY = Sight.fine(warp.v) - SIDE / 2 * (rightY + downY);
    for (int k = 0; k < SAMPLES; k += SIDE, rowX += downX, rowY += downY) {
      for (int column = 0; column < SIDE; column++) {
        float value =
            other.brightness(rowX + column * rightX, rowY + column * rightY) * (1 / Sight.WHITE);
        float weighted = weights[k + column] * value;
        sum += weighted;
        squares += weighted * value;
        product += pattern[k + column] * value;
      }
    }
    return (product + NOISE)
        / (float) Math.sqrt((variance + NOISE) * (squares - sum * sum + NOISE));
  }
}
