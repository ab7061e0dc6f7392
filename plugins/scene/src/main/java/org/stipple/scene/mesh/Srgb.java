package org.stipple.scene.mesh;

/** The sRGB curve, on values in 0..1. */
public final class Srgb {
  private Srgb() {}

  public static double toLinear(double value) {
    return value <= 0.04045 ? value / 12.92 : Math.pow((value + 0.055) / 1.055, 2.4);
  }

  public static double fromLinear(double light) {
    return light <= 0.0031308 ? 12.92 * light : 1.055 * Math.pow(light, 1 / 2.4) - 0.055;
  }
}
