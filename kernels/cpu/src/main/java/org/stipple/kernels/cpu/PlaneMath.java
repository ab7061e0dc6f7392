package org.stipple.kernels.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static org.stipple.kernels.cpu.Chunk.ROWS;
import static org.stipple.kernels.cpu.Lanes.FLOATS;
import static org.stipple.kernels.cpu.Lanes.LANES;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/** Small loops over the planes of a chunk. Offsets of vectors name the first of three planes. */
final class PlaneMath {
  private PlaneMath() {}

  /**
   * {@code to = matrix from + offset}, for a matrix whose rows each hold three factors and the
   * offset.
   */
  static void affine(float[] matrix, float[] source, int from, float[] target, int to) {
    for (int row = 0; row < 3; row++) {
      affineRow(matrix, 4 * row, source, from, target, to + row * ROWS);
    }
  }

  private static void affineRow(
      float[] matrix, int row, float[] source, int from, float[] target, int to) {
    FloatVector a = broadcast(FLOATS, matrix[row]);
    FloatVector b = broadcast(FLOATS, matrix[row + 1]);
    FloatVector c = broadcast(FLOATS, matrix[row + 2]);
    FloatVector d = broadcast(FLOATS, matrix[row + 3]);
    for (int i = 0; i < ROWS; i += LANES) {
      fromArray(FLOATS, source, from + i)
          .fma(
              a,
              fromArray(FLOATS, source, from + ROWS + i)
                  .fma(b, fromArray(FLOATS, source, from + 2 * ROWS + i).fma(c, d)))
          .intoArray(target, to + i);
    }
  }

  /** {@code to = exp(factor from)}, within 4e-6, and limited to what a float can square. */
  static void exp(float[] source, int from, float factor, float[] target, int to) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector x =
          fromArray(FLOATS, source, from + i).mul(factor * Lanes.LOG2_E).max(-40f).min(40f);
      FloatVector whole = x.add(Lanes.ROUNDER);
      FloatVector f = x.sub(whole.sub(Lanes.ROUNDER));
      FloatVector power =
          f.fma(0.009666368f, 0.055921976f)
              .mul(f)
              .add(0.2402235f)
              .mul(f)
              .add(0.693121f)
              .mul(f)
              .add(1f);
      // Multiplying, not adding to the exponent's bits, keeps a NaN.
      power
          .mul(whole.reinterpretAsInts().add(127).lanewise(LSHL, 23).reinterpretAsFloats())
          .intoArray(target, to + i);
    }
  }

  /** {@code to += a × b}. */
  static void addCross(float[] w, int a, int b, int to) {
    for (int axis = 0; axis < 3; axis++) {
      int next = (axis + 1) % 3 * ROWS;
      int last = (axis + 2) % 3 * ROWS;
      addDeterminant(w, a + next, b + last, a + last, b + next, to + axis * ROWS);
    }
  }

  private static void addDeterminant(float[] w, int a, int b, int c, int d, int to) {
    for (int i = 0; i < ROWS; i += LANES) {
      fromArray(FLOATS, w, a + i)
          .fma(fromArray(FLOATS, w, b + i), fromArray(FLOATS, w, to + i))
          .sub(fromArray(FLOATS, w, c + i).mul(fromArray(FLOATS, w, d + i)))
          .intoArray(w, to + i);
    }
  }

  /** {@code to += factor a b}, for single planes. Only {@code a} may lie in another array. */
  static void addProduct(float factor, float[] source, int a, float[] w, int b, int to) {
    for (int i = 0; i < ROWS; i += LANES) {
      fromArray(FLOATS, source, a + i)
          .mul(factor)
          .fma(fromArray(FLOATS, w, b + i), fromArray(FLOATS, w, to + i))
          .intoArray(w, to + i);
    }
  }

  /** {@code to = a b}, for single planes. Only {@code a} may lie in another array. */
  static void multiply(float[] source, int a, float[] w, int b, int to) {
    for (int i = 0; i < ROWS; i += LANES) {
      fromArray(FLOATS, source, a + i).mul(fromArray(FLOATS, w, b + i)).intoArray(w, to + i);
    }
  }

  /** {@code to += from}, for single planes. */
  static void add(float[] source, int from, float[] target, int to) {
    for (int i = 0; i < ROWS; i += LANES) {
      fromArray(FLOATS, source, from + i)
          .add(fromArray(FLOATS, target, to + i))
          .intoArray(target, to + i);
    }
  }

  /** Writes a vector's direction, and 1 over its length in a fourth plane. Zero stays zero. */
  static void normalise(float[] w, int from, int to) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector x = fromArray(FLOATS, w, from + i);
      FloatVector y = fromArray(FLOATS, w, from + ROWS + i);
      FloatVector z = fromArray(FLOATS, w, from + 2 * ROWS + i);
      FloatVector inverse =
          broadcast(FLOATS, 1f).div(x.fma(x, y.fma(y, z.fma(z, broadcast(FLOATS, 1e-30f)))).sqrt());
      x.mul(inverse).intoArray(w, to + i);
      y.mul(inverse).intoArray(w, to + ROWS + i);
      z.mul(inverse).intoArray(w, to + 2 * ROWS + i);
      inverse.intoArray(w, to + 3 * ROWS + i);
    }
  }

  static void fill(float[] w, int from, int planes, float value) {
    Arrays.fill(w, from, from + planes * ROWS, value);
  }

  /** The sum of a plane over the splats that were drawn. Overwrites the start of the plane. */
  static double sumDrawn(float[] w, int plane) {
    FloatVector sum = broadcast(FLOATS, 0f);
    for (int i = 0; i < ROWS; i += LANES) {
      sum =
          sum.add(
              fromArray(FLOATS, w, plane + i),
              fromArray(FLOATS, w, Chunk.DRAWN + i).compare(GT, 0f));
    }
    sum.intoArray(w, plane);
    return Lanes.sum(w, plane);
  }
}
