package org.stipple.gs.capture.settle;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * How much more often a point's colour is nearer to the photo's at its own place than a little
 * beside it, than it is farther. Hidden points and a wrong camera give as many votes of the one
 * kind as of the other, whatever the exposure.
 *
 * @param score 1 at best, and about 0 by chance
 * @param isKnown whether there were votes enough to tell
 */
record Agreement(double score, boolean isKnown) {
  static final Agreement UNKNOWN = new Agreement(0, false);
  static final Agreement NONE = new Agreement(0, true);

  private static final int LEAST_VOTES = 400;
  private static final double ENOUGH = 0.1;

  /** What the best of many runs may reach by chance. */
  private static final double LUCK = 0.25;

  /**
   * From the votes of runs of consecutive points. A network lists its points photo by photo, so one
   * run is this photo's own, and it counts even where the others are hidden or a few pixels off.
   */
  static Agreement of(int[] better, int[] worse) {
    int all = Arrays.stream(better).sum();
    int against = Arrays.stream(worse).sum();
    double best =
        IntStream.range(0, better.length)
            .mapToDouble(run -> lead(better[run], worse[run]))
            .max()
            .orElseThrow();
    return new Agreement(Math.max(lead(all, against), best - LUCK), all + against >= LEAST_VOTES);
  }

  boolean fits() {
    return isKnown && score >= ENOUGH;
  }

  /** Enough to overrule what the files say, even as the best of many guesses. */
  boolean isClear() {
    return isKnown && score >= 2 * ENOUGH;
  }

  /** Few votes count as if ties made up the rest. */
  private static double lead(int better, int worse) {
    return (double) (better - worse) / Math.max(LEAST_VOTES, better + worse);
  }
}
