package org.stipple.kernels.api;

/** The constants of the picture that every back end draws. */
public final class Splatting {
  /** Added to the diagonal of each projected covariance, in square pixels. */
  public static final float DILATION = 0.3f;

  public static final float MIN_ALPHA = 1 / 255f;
  public static final float MAX_ALPHA = 0.99f;

  /** A pixel stops when its transmittance is under this. */
  public static final float MIN_TRANSMITTANCE = 1e-4f;

  /**
   * The projection's Jacobian is taken at most this many picture widths or heights from the axis.
   */
  public static final float SLOPE_LIMIT = 0.65f;

  /** Brighter than this is damage, which is drawn black so that it cannot spoil the loss. */
  public static final float WILD_COLOUR = 1e4f;

  private Splatting() {}

  /** Whether dropout leaves a row out. */
  public static boolean drops(Step.Hindrance hindrance, int row) {
    int hash = (row + hindrance.key()) * 0x9e3779b1;
    hash = (hash ^ (hash >>> 15)) * 0x85ebca6b;
    hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
    return hash >>> 8 < (int) (hindrance.dropout() * (1 << 24));
  }
}
