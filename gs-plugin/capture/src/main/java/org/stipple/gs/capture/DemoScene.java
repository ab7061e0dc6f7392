package org.stipple.gs.capture;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The demo's subject, traced by rays: a painted vase, a ball, a ring and two blocks on a tiled
 * table. Y points down.
 */
final class DemoScene {
  private static final double TABLE_RADIUS = 1.75;
  private static final double FAR = 12;
  private static final Vector3dc TO_SUN = new Vector3d(-0.55, -0.8, -0.35).normalize();

  private enum Part {
    TABLE,
    VASE,
    BALL,
    RING,
    BLOCKS
  }

  private static final Part[] PARTS = Part.values();

  /** What a ray meets: its distance and its sRGB colour. */
  record Hit(double distance, Vector3dc colour) {}

  private DemoScene() {}

  /** The ray has unit length. Around the table there is nothing, which is black. */
  static @Nullable Hit trace(Vector3dc eye, Vector3dc ray) {
    Vector3d p = new Vector3d();
    for (double t = 0; t < FAR; ) {
      double gap = distance(eye.fma(t, ray, p));
      if (gap < 5e-4) {
        return new Hit(t, shade(p, ray));
      }
      t += gap;
    }
    return null;
  }

  private static double distance(Vector3dc p) {
    double least = FAR;
    for (Part part : PARTS) {
      least = Math.min(least, distance(part, p.x(), -p.y(), p.z()));
    }
    return least;
  }

  private static double distance(Part part, double x, double up, double z) {
    return switch (part) {
      case TABLE ->
          length(
                  Math.max(0, length(x, 0, z) - TABLE_RADIUS),
                  Math.max(0, Math.abs(up + 0.07) - 0.03),
                  0)
              - 0.04;
      case VASE -> {
        double radius = length(x + 0.1, 0, z - 0.35);
        double body = length(radius, (up - 0.5) * 0.9, 0) - 0.47;
        double neck = length(radius - 0.14, Math.max(0, Math.abs(up - 1.05) - 0.25), 0) - 0.025;
        yield blend(blend(body, neck, 0.16), length(radius - 0.19, up - 1.33, 0) - 0.04, 0.08);
      }
      case BALL -> length(x - 0.85, up - 0.3, z + 0.25) - 0.3;
      case RING -> length(length(x + 0.05, 0, z + 0.85) - 0.3, up - 0.1, 0) - 0.1;
      case BLOCKS ->
          Math.min(
              block(
                  0.8 * (x + 1) + 0.6 * (z + 0.2),
                  up - 0.24,
                  0.8 * (z + 0.2) - 0.6 * (x + 1),
                  0.24),
              block(x + 1, up - 0.63, z + 0.2, 0.15));
    };
  }

  private static Vector3d shade(Vector3dc p, Vector3dc ray) {
    Vector3d normal = new Vector3d();
    Vector3d probe = new Vector3d();
    double here = distance(p);
    for (int axis = 0; axis < 3; axis++) {
      normal.setComponent(
          axis, distance(probe.set(p).setComponent(axis, p.get(axis) + 1e-4)) - here);
    }
    normal.normalize();
    double lit = Math.max(0, normal.dot(TO_SUN));
    double shadow = 1;
    for (double t = 0.03, gap; lit > 0 && t < 2.5 && shadow > 0.01; t += Math.max(0.03, gap)) {
      gap = distance(p.fma(t, TO_SUN, probe));
      shadow = Math.min(shadow, Math.max(0, 7 * gap / t));
    }
    double open = Math.clamp(0.45 + 0.55 * distance(p.fma(0.18, normal, probe)) / 0.18, 0, 1);
    double gloss =
        0.12 * shadow * Math.pow(Math.max(0, ray.reflect(normal, probe).dot(TO_SUN)), 12);
    Vector3d colour =
        paint(p)
            .mul(Math.sqrt(0.68 * lit * shadow + 0.34 * open * open * (0.75 - 0.25 * normal.y)));
    return colour.add(gloss, gloss, gloss);
  }

  private static Vector3d paint(Vector3dc p) {
    double x = p.x();
    double up = -p.y();
    double z = p.z();
    return switch (Collections.min(
        Arrays.asList(PARTS), Comparator.comparingDouble(part -> distance(part, x, up, z)))) {
      case TABLE -> {
        double across = Math.sin(7 * (x + z) / Math.sqrt(2)) * Math.sin(7 * (x - z) / Math.sqrt(2));
        Vector3d tiles = mix(0xeadfc8, 0x2f7f86, 14 * across);
        yield tiles.lerp(
            mix(0xb06a3b, 0x8f4f2a, Math.sin(60 * length(x, 0, z))),
            step(60 * (length(x, 0, z) - 1.52)));
      }
      case VASE ->
          mix(
              0xf6f3ea,
              0x234aa8,
              5 * (Math.sin(22 * up + 1.6 * Math.sin(7 * Math.atan2(z - 0.35, x + 0.1))) - 0.25));
      case BALL ->
          mix(
              0xfff1d6,
              0xe8452f,
              6 * Math.sin(5 * Math.atan2(up - 0.3 + 0.4 * (x - 0.85), z + 0.25)));
      case RING ->
          mix(0xf7c338, 0xe0791f, 3 * Math.sin(12 * Math.atan2(z + 0.85, x + 0.05) + 25 * up));
      case BLOCKS ->
          up > 0.485
              ? mix(0xf08fb0, 0xc2457a, 4 * Math.sin(60 * up))
              : mix(
                  0x7fc45c,
                  0x2f7d45,
                  8 * Math.sin(24 * x) * Math.sin(24 * up) * Math.sin(24 * z + 1));
    };
  }

  /** The first colour below -1, the second above 1. */
  private static Vector3d mix(int first, int second, double side) {
    return rgb(first).lerp(rgb(second), step(side));
  }

  private static Vector3d rgb(int packed) {
    return new Vector3d(packed >> 16, (packed >> 8) & 0xff, packed & 0xff).div(255);
  }

  private static double step(double side) {
    return Math.clamp(0.5 + side / 2, 0, 1);
  }

  private static double block(double x, double y, double z, double half) {
    double inner = half - 0.03;
    return length(
            Math.max(0, Math.abs(x) - inner),
            Math.max(0, Math.abs(y) - inner),
            Math.max(0, Math.abs(z) - inner))
        - 0.03;
  }

  /** A minimum that rounds off where two shapes meet. */
  private static double blend(double a, double b, double width) {
    double overlap = Math.max(0, width - Math.abs(a - b));
    return Math.min(a, b) - overlap * overlap / (4 * width);
  }

  private static double length(double x, double y, double z) {
    return Math.sqrt(x * x + y * y + z * z);
  }
}
