package org.stipple.kernels.cpu;

import static jdk.incubator.vector.VectorOperators.GT;
import static org.stipple.kernels.cpu.Chunk.ROWS;
import static org.stipple.kernels.cpu.Lanes.LANES;
import static org.stipple.kernels.cpu.Lanes.load;
import static org.stipple.kernels.cpu.Lanes.splat;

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
    FloatVector a = splat(matrix[row]);
    FloatVector b = splat(matrix[row + 1]);
    FloatVector c = splat(matrix[row + 2]);
    FloatVector d = splat(matrix[row + 3]);
    for (int i = 0; i < ROWS; i += LANES) {
      load(source, from + i)
          .fma(a, load(source, from + ROWS + i).fma(b, load(source, from + 2 * ROWS + i).fma(c, d)))
          .intoArray(target, to + i);
    }
  }

  /** {@code to = exp(factor from)}, limited to what a float can square. */
  static void exp(float[] source, int from, float factor, float[] target, int to) {
    for (int i = 0; i < ROWS; i += LANES) {
      Lanes.exp2(
              Lanes.clamp(
                  load(source, from + i).mul(factor * Lanes.LOG2_E), splat(-40f), splat(40f)))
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
      load(w, a + i)
          .fma(load(w, b + i), load(w, to + i))
          .sub(load(w, c + i).mul(load(w, d + i)))
          .intoArray(w, to + i);
    }
  }

  /** {@code to += factor a b}, for single planes. Only {@code a} may lie in another array. */
  static void addProduct(float factor, float[] source, int a, float[] w, int b, int to) {
    for (int i = 0; i < ROWS; i += LANES) {
      load(source, a + i).mul(factor).fma(load(w, b + i), load(w, to + i)).intoArray(w, to + i);
    }
  }

  /** {@code to = a b}, for single planes. Only {@code a} may lie in another array. */
  static void multiply(float[] source, int a, float[] w, int b, int to) {
    for (int i = 0; i < ROWS; i += LANES) {
      load(source, a + i).mul(load(w, b + i)).intoArray(w, to + i);
    }
  }

  /** {@code to += from}, for single planes. */
  static void add(float[] source, int from, float[] target, int to) {
    for (int i = 0; i < ROWS; i += LANES) {
      load(source, from + i).add(load(target, to + i)).intoArray(target, to + i);
    }
  }

  /** Writes a vector's direction, and 1 over its length in a fourth plane. Zero stays zero. */
  static void normalise(float[] w, int from, int to) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector x = load(w, from + i);
      FloatVector y = load(w, from + ROWS + i);
      FloatVector z = load(w, from + 2 * ROWS + i);
      FloatVector inverse = splat(1f).div(x.fma(x, y.fma(y, z.fma(z, splat(1e-30f)))).sqrt());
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
    FloatVector sum = splat(0f);
    for (int i = 0; i < ROWS; i += LANES) {
      sum = sum.add(load(w, plane + i), load(w, Chunk.DRAWN + i).compare(GT, 0f));
    }
    sum.intoArray(w, plane);
    return Lanes.sum(w, plane);
  }
}
