package org.stipple.gs.render;

import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.Harmonics;

/**
 * One splat, and its way into and out of a slot. For one thread.
 *
 * <ul>
 *   <li>Place: the centre as three floats; 16 bits of the greatest log scale, 2 of antialiasing and
 *       14 of the opacity's root.
 *   <li>Shape, in 16 bits each: the quaternion's x, y and z; the other two log scales; red, green
 *       and blue.
 *   <li>Harmonics, in signed bytes: the logarithm of each band's step, then each coefficient's red,
 *       green and blue.
 * </ul>
 */
final class Codec {
  /** Alpha counts out to this many standard deviations at most. */
  static final float REACH = 3.33f;

  private static final float[] REACHES = new float[1024];

  private static final float[] STEPS = new float[256];

  static {
    for (int k = 0; k < STEPS.length; k++) {
      STEPS[k] = (float) Math.pow(2, (k - 128) / 8.0 - 12);
    }
    for (int k = 0; k < REACHES.length; k++) {
      REACHES[k] = REACH * (float) Math.exp((k + 1) / 16.0 - 40);
    }
  }

  final Vector3f centre = new Vector3f();
  final Quaternionf turn = new Quaternionf();
  final float[] logScale = new float[3];
  final float[] colour = new float[3];

  /** Above degree 0, by coefficient and then by channel. */
  final float[] harmonics = new float[3 * Harmonics.restCount(Harmonics.MAX_DEGREE)];

  /** Under 4. One that stands for many may have more than 1. */
  float opacity;

  /** As {@link Antialiasing#COLUMN} has it. */
  float antialiasing;

  /** No less than how far a splat reaches, from the last int of its place. */
  static float reach(int place) {
    return REACHES[(place & 0xffff) >> 6];
  }

  static boolean isEmpty(int place) {
    return place >>> 18 == 0;
  }

  /** Changes the turn and the scales to others of the same shape. */
  void write(Pack pack, int slot) {
    standardise();
    int[] place = pack.places().page(slot);
    int at = pack.places().offset(slot);
    place[at] = Float.floatToRawIntBits(centre.x);
    place[at + 1] = Float.floatToRawIntBits(centre.y);
    place[at + 2] = Float.floatToRawIntBits(centre.z);
    int mode = antialiasing == Antialiasing.MIP ? 2 : antialiasing > 0 ? 1 : 0;
    place[at + 3] =
        fixed(logScale[0], -40, 64)
            | (mode << 16)
            | (Math.min(0x3fff, Math.round(8192 * (float) Math.sqrt(opacity))) << 18);
    int[] shape = pack.shapes().page(slot);
    shape[at] = fixed(turn.x, -0.75f, 1.5f) | (fixed(turn.y, -0.75f, 1.5f) << 16);
    shape[at + 1] = fixed(turn.z, -0.75f, 1.5f) | (fixed(logScale[1], -40, 64) << 16);
    shape[at + 2] = fixed(logScale[2], -40, 64) | (fixed(colour[0], -4, 16) << 16);
    shape[at + 3] = fixed(colour[1], -4, 16) | (fixed(colour[2], -4, 16) << 16);
    for (int band = 1; band <= pack.degree(); band++) {
      writeBand(band, pack.harmonics().page(slot), pack.harmonics().offset(slot));
    }
  }

  void read(Pack pack, int slot) {
    int[] place = pack.places().page(slot);
    int[] shape = pack.shapes().page(slot);
    int at = pack.places().offset(slot);
    centre.set(
        Float.intBitsToFloat(place[at]),
        Float.intBitsToFloat(place[at + 1]),
        Float.intBitsToFloat(place[at + 2]));
    float root = (place[at + 3] >>> 18) / 8192f;
    opacity = root * root;
    int mode = (place[at + 3] >> 16) & 3;
    antialiasing = mode == 2 ? Antialiasing.MIP : mode * Antialiasing.USUAL;
    turn.set(
        real(shape[at], -0.75f, 1.5f),
        real(shape[at] >> 16, -0.75f, 1.5f),
        real(shape[at + 1], -0.75f, 1.5f),
        0);
    turn.w = (float) Math.sqrt(1 - turn.lengthSquared());
    logScale[0] = real(place[at + 3], -40, 64);
    logScale[1] = real(shape[at + 1] >> 16, -40, 64);
    logScale[2] = real(shape[at + 2], -40, 64);
    colour[0] = real(shape[at + 2] >> 16, -4, 16);
    colour[1] = real(shape[at + 3], -4, 16);
    colour[2] = real(shape[at + 3] >> 16, -4, 16);
    int[] bytes = pack.harmonics().page(slot);
    int first = pack.harmonics().offset(slot);
    for (int band = 1; band <= pack.degree(); band++) {
      float step = STEPS[128 + byteAt(bytes, first, band - 1)];
      for (int k = 3 * band * band; k < 3 * (band + 1) * (band + 1); k++) {
        harmonics[k - 3] = step * byteAt(bytes, first, k);
      }
    }
  }

  private void writeBand(int band, int[] bytes, int first) {
    float greatest = 0;
    for (int k = 3 * band * band; k < 3 * (band + 1) * (band + 1); k++) {
      float size = Math.abs(harmonics[k - 3]);
      greatest = size > greatest ? size : greatest;
    }
    // A float's bits are nearly its logarithm, and never more than one step under it.
    int code =
        Math.clamp((Float.floatToRawIntBits(greatest / 127) >> 20) - 8 * (127 - 12) + 2, -128, 127);
    bytes[first] |= (code & 0xff) << (8 * (band - 1));
    float steps = 1 / STEPS[128 + code];
    for (int k = 3 * band * band; k < 3 * (band + 1) * (band + 1); k++) {
      bytes[first + (k >> 2)] |=
          (((int) (harmonics[k - 3] * steps + 256.5f)) & 0xff) << (8 * (k & 3));
    }
  }

  /**
   * Puts the longest axis first, and of the half turns that leave the shape alone takes that with
   * the greatest w.
   */
  private void standardise() {
    if (!(turn.lengthSquared() > 0)) {
      turn.identity();
    }
    turn.normalize();
    while (logScale[0] < logScale[1] || logScale[0] < logScale[2]) {
      turn.mul(0.5f, 0.5f, 0.5f, 0.5f);
      float first = logScale[0];
      logScale[0] = logScale[1];
      logScale[1] = logScale[2];
      logScale[2] = first;
    }
    float x = Math.abs(turn.x);
    float y = Math.abs(turn.y);
    float z = Math.abs(turn.z);
    if (Math.abs(turn.w) < Math.max(x, Math.max(y, z))) {
      int axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
      turn.mul(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0, 0);
    }
    turn.mul(turn.w < 0 ? -1 : 1);
  }

  private static int byteAt(int[] bytes, int first, int k) {
    return (byte) (bytes[first + (k >> 2)] >> (8 * (k & 3)));
  }

  private static int fixed(float value, float low, float range) {
    return Math.clamp((int) ((value - low) * (0xffff / range) + 0.5f), 0, 0xffff);
  }

  private static float real(int bits, float low, float range) {
    return low + (bits & 0xffff) * (range / 0xffff);
  }
}
