package org.stipple.kernels.cpu;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The vector width, which the property {@code stipple.vectorBits} can set. */
final class Lanes {
  static final VectorSpecies<Float> FLOATS =
      VectorSpecies.of(
          float.class,
          VectorShape.forBitSize(
              Math.clamp(
                  Integer.getInteger(
                      "stipple.vectorBits", FloatVector.SPECIES_PREFERRED.vectorBitSize()),
                  128,
                  512)));
  static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
  static final int LANES = FLOATS.length();

  static final float LOG2_E = 1.442695f;

  /** Adding this leaves a float's nearest integer in the low bits of the sum. */
  static final float ROUNDER = 0x1.8p23f;

  static final int ROUNDER_BITS = Float.floatToRawIntBits(ROUNDER);

  private Lanes() {}

  /** Adds up one vector's worth of floats, in order. */
  static double sum(float[] array, int index) {
    double sum = 0;
    for (int lane = 0; lane < LANES; lane++) {
      sum += array[index + lane];
    }
    return sum;
  }
}
