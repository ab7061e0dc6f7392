package org.stipple.kernels.cpu;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vector width, which the property {@code stipple.vectorBits} can set, and functions on
 * vectors.
 */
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
  private static final float ROUNDER = 0x1.8p23f;

  private static final int SQRT_HALF_BITS = 0x3f3504f3;

  private Lanes() {}

  static FloatVector load(float[] array, int index) {
    return FloatVector.fromArray(FLOATS, array, index);
  }

  static FloatVector splat(float value) {
    return FloatVector.broadcast(FLOATS, value);
  }

  /** 2 to the power x, within 4e-6, for x in -126..127. Other lanes hold nonsense. */
  static FloatVector exp2(FloatVector x) {
    FloatVector whole = x.add(ROUNDER);
    FloatVector f = x.sub(whole.sub(ROUNDER));
    FloatVector power =
        f.fma(0.009666368f, 0.055921976f)
            .fma(f, splat(0.2402235f))
            .fma(f, splat(0.693121f))
            .fma(f, splat(1f));
    return power
        .reinterpretAsInts()
        .add(whole.reinterpretAsInts().lanewise(LSHL, 23))
        .reinterpretAsFloats();
  }

  /** The base-2 logarithm of a positive, finite x, by the series of atanh. */
  static FloatVector log2(FloatVector x) {
    IntVector bits = x.reinterpretAsInts();
    IntVector exponent = bits.sub(SQRT_HALF_BITS).lanewise(ASHR, 23);
    FloatVector mantissa = bits.sub(exponent.lanewise(LSHL, 23)).reinterpretAsFloats();
    FloatVector s = mantissa.sub(1f).div(mantissa.add(1f));
    FloatVector s2 = s.mul(s);
    FloatVector series =
        s2.fma(2 * LOG2_E / 7, 2 * LOG2_E / 5)
            .fma(s2, splat(2 * LOG2_E / 3))
            .fma(s2, splat(2 * LOG2_E));
    return s.fma(series, toFloats(exponent));
  }

  /**
   * Faster than {@code min} and {@code max}, which take care over the sign of zero. NaN stays NaN.
   */
  static FloatVector clamp(FloatVector x, FloatVector low, FloatVector high) {
    FloatVector raised = x.blend(low, x.lt(low));
    return raised.blend(high, high.lt(raised));
  }

  /** Exact for integers up to 2^22 in size. */
  static FloatVector toFloats(IntVector x) {
    return x.add(Float.floatToRawIntBits(ROUNDER)).reinterpretAsFloats().sub(ROUNDER);
  }

  /** The nearest integers, for floats up to 2^22 in size. */
  static IntVector round(FloatVector x) {
    return x.add(ROUNDER).reinterpretAsInts().sub(Float.floatToRawIntBits(ROUNDER));
  }

  /** Adds up one vector's worth of floats, in order. */
  static double sum(float[] array, int index) {
    double sum = 0;
    for (int lane = 0; lane < LANES; lane++) {
      sum += array[index + lane];
    }
    return sum;
  }
}
