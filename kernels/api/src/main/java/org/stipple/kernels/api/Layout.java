package org.stipple.kernels.api;

/**
 * The planes of a session, each with one float for each splat. The parameters come first. A session
 * that trains also has Adam's moments of each, and the state of density control and the Kalman
 * filter.
 */
public record Layout(int shDegree, boolean trains) {
  /** Three planes. */
  public static final int POSITION = 0;

  /** Three planes of logarithms. */
  public static final int SCALE = 3;

  /** Four planes: a quaternion of any length, w first. */
  public static final int ROTATION = 6;

  /** The logit. */
  public static final int OPACITY = 10;

  private static final int HARMONICS = 11;

  public Layout {
    if (shDegree < 0 || shDegree > 3) {
      throw new IllegalArgumentException("Harmonics go from degree 0 to 3, not to " + shDegree);
    }
  }

  public static int harmonic(int coefficient, int channel) {
    return HARMONICS + 3 * coefficient + channel;
  }

  /** How many harmonic coefficients a channel has up to a degree. */
  public static int coefficients(int degree) {
    return (degree + 1) * (degree + 1);
  }

  public int parameters() {
    return harmonic(coefficients(shDegree), 0);
  }

  public int firstMoment(int parameter) {
    return parameters() + parameter;
  }

  public int secondMoment(int parameter) {
    return 2 * parameters() + parameter;
  }

  public boolean isMoment(int plane) {
    return plane >= parameters() && plane < 3 * parameters();
  }

  /** A factor on each splat's position step. */
  public int positionRate() {
    return 3 * parameters();
  }

  /** The sum over steps of the length of the centre's gradient, in normalised device units. */
  public int gradientSum() {
    return positionRate() + 1;
  }

  /** How many steps drew the splat. */
  public int drawCount() {
    return positionRate() + 2;
  }

  /** The Kalman filter's observation noise R. */
  public int noise() {
    return positionRate() + 3;
  }

  /** An element of the Kalman filter's symmetric covariance P. */
  public int covariance(int row, int column) {
    return noise() + 1 + (row == column ? row : 2 + row + column);
  }

  public int planes() {
    return trains ? covariance(1, 2) + 1 : parameters();
  }
}
