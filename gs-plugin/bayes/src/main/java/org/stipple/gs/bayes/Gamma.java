package org.stipple.gs.bayes;

/**
 * The logarithm of the gamma function and its derivative, for positive arguments, to about 1e-12.
 */
final class Gamma {
  /** The asymptotic series are used from here on, and the recurrence below. */
  private static final double LARGE = 12;

  private Gamma() {}

  static double log(double x) {
    if (x < LARGE) {
      return log(x + 1) - StrictMath.log(x);
    }
    double r = 1 / (x * x);
    return (x - 0.5) * StrictMath.log(x)
        - x
        + StrictMath.log(2 * Math.PI) / 2
        + (1.0 / 12 - r * (1.0 / 360 - r * (1.0 / 1260 - r / 1680))) / x;
  }

  static double digamma(double x) {
    if (x < LARGE) {
      return digamma(x + 1) - 1 / x;
    }
    double r = 1 / (x * x);
    return StrictMath.log(x)
        - 0.5 / x
        - r * (1.0 / 12 - r * (1.0 / 120 - r * (1.0 / 252 - r / 240)));
  }
}
