package org.stipple.kernels.api;

/**
 * The floats of one view's pose. It maps world to camera, with x right, y down and z forward.
 * Adam's first and second moments follow the parameters, in the same order.
 */
public final class Poses {
  /** A quaternion of any length, w first. */
  public static final int ROTATION = 0;

  public static final int TRANSLATION = 4;

  /** The logarithms of the factors on red, green and blue. Their mean over the views stays 0. */
  public static final int EXPOSURE = 7;

  public static final int PARAMETERS = 10;
  public static final int FLOATS = 3 * PARAMETERS;

  private Poses() {}
}
