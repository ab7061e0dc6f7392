package org.stipple.kernels.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GT;
import static org.stipple.kernels.cpu.Chunk.BASIS;
import static org.stipple.kernels.cpu.Chunk.COLOUR;
import static org.stipple.kernels.cpu.Chunk.DIRECTION;
import static org.stipple.kernels.cpu.Chunk.D_BASIS;
import static org.stipple.kernels.cpu.Chunk.D_DIRECTION;
import static org.stipple.kernels.cpu.Chunk.D_EXPOSURE;
import static org.stipple.kernels.cpu.Chunk.POSITION;
import static org.stipple.kernels.cpu.Chunk.ROWS;
import static org.stipple.kernels.cpu.Chunk.SUMS;
import static org.stipple.kernels.cpu.Chunk.TEMP;
import static org.stipple.kernels.cpu.Lanes.FLOATS;
import static org.stipple.kernels.cpu.Lanes.LANES;

import jdk.incubator.vector.FloatVector;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Splatting;

/** A chunk's colours from its spherical harmonics, forward and backward. */
final class Shading {
  private static final int X = 1;
  private static final int Y = 2;
  private static final int Z = 3;
  private static final int XX = 4;
  private static final int YY = 5;
  private static final int ZZ = 6;
  private static final int XY = 7;
  private static final int YZ = 8;
  private static final int XZ = 9;

  /**
   * One product in a basis function: a factor, a monomial of degree 0 to 2, and one of degree 0 or
   * 1.
   */
  private record Term(int function, float factor, int left, int right) {}

  /** The basis above degree 0, by rising function. Monomial 0 is the constant 1. */
  private static final Term[] TERMS = {
    new Term(1, -0.48860252f, 0, Y),
    new Term(2, 0.48860252f, 0, Z),
    new Term(3, -0.48860252f, 0, X),
    new Term(4, 1.0925484f, X, Y),
    new Term(5, -1.0925484f, Y, Z),
    new Term(6, 3 * 0.31539157f, Z, Z),
    new Term(6, -0.31539157f, 0, 0),
    new Term(7, -1.0925484f, X, Z),
    new Term(8, 0.54627424f, X, X),
    new Term(8, -0.54627424f, Y, Y),
    new Term(9, -3 * 0.5900436f, XX, Y),
    new Term(9, 0.5900436f, YY, Y),
    new Term(10, 2.8906114f, XY, Z),
    new Term(11, -5 * 0.4570458f, ZZ, Y),
    new Term(11, 0.4570458f, 0, Y),
    new Term(12, 5 * 0.37317634f, ZZ, Z),
    new Term(12, -3 * 0.37317634f, 0, Z),
    new Term(13, -5 * 0.4570458f, ZZ, X),
    new Term(13, 0.4570458f, 0, X),
    new Term(14, 1.4453057f, XX, Z),
    new Term(14, -1.4453057f, YY, Z),
    new Term(15, -0.5900436f, XX, X),
    new Term(15, 3 * 0.5900436f, YY, X)
  };

  private static final float CONSTANT_BASIS = 0.28209478f;

  /** The monomial that is the product of two of degree 0 or 1, and the other way round. */
  private static final int[][] PRODUCT = {
    {0, X, Y, Z}, {X, XX, XY, XZ}, {Y, XY, YY, YZ}, {Z, XZ, YZ, ZZ}
  };

  private static final int[][] FACTORS = {
    {0, 0}, {0, X}, {0, Y}, {0, Z}, {X, X}, {Y, Y}, {Z, Z}, {X, Y}, {Y, Z}, {X, Z}
  };

  private Shading() {}

  static void run(float[] s, float[] w, Viewpoint view) {
    int coefficients = Layout.coefficients(view.shDegree);
    PlaneMath.fill(w, BASIS, 1, CONSTANT_BASIS);
    if (view.shDegree > 0) {
      PlaneMath.affine(view.subtractCentre, s, POSITION, w, DIRECTION);
      PlaneMath.normalise(w, DIRECTION, DIRECTION);
      basis(w, coefficients);
    }
    PlaneMath.fill(w, COLOUR, 3, 0.5f);
    for (int channel = 0; channel < 3; channel++) {
      for (int k = 0; k < coefficients; k++) {
        PlaneMath.addProduct(
            1, s, Layout.harmonic(k, channel) * ROWS, w, BASIS + k * ROWS, COLOUR + channel * ROWS);
      }
      zeroWhereDark(w, COLOUR + channel * ROWS, COLOUR + channel * ROWS, view.gains[channel]);
    }
  }

  /**
   * Follows {@link #run} at once. Writes the harmonics' gradients, and the position's in
   * D_DIRECTION.
   */
  static void backward(float[] s, float[] w, Viewpoint view) {
    int coefficients = Layout.coefficients(view.shDegree);
    PlaneMath.fill(w, D_BASIS, coefficients, 0);
    for (int channel = 0; channel < 3; channel++) {
      int gradient = SUMS + (TileBlendBackward.COLOUR + channel) * ROWS;
      PlaneMath.multiply(w, COLOUR + channel * ROWS, w, gradient, D_EXPOSURE + channel * ROWS);
      zeroWhereDark(w, COLOUR + channel * ROWS, gradient, view.gains[channel]);
      for (int k = 0; k < coefficients; k++) {
        int harmonic = Layout.harmonic(k, channel) * ROWS;
        PlaneMath.multiply(w, BASIS + k * ROWS, w, gradient, harmonic);
        if (k > 0) {
          PlaneMath.addProduct(1, s, harmonic, w, gradient, D_BASIS + k * ROWS);
        }
      }
    }
    PlaneMath.fill(w, D_DIRECTION, 3, 0);
    if (view.shDegree > 0) {
      basisBackward(w, coefficients);
      acrossDirection(w);
    }
  }

  private static void basis(float[] w, int coefficients) {
    PlaneMath.fill(w, monomial(0), 1, 1);
    System.arraycopy(w, DIRECTION, w, monomial(X), 3 * ROWS);
    for (int m = XX; m < FACTORS.length; m++) {
      PlaneMath.multiply(w, monomial(FACTORS[m][0]), w, monomial(FACTORS[m][1]), monomial(m));
    }
    PlaneMath.fill(w, BASIS + ROWS, coefficients - 1, 0);
    for (Term term : TERMS) {
      if (term.function() < coefficients) {
        PlaneMath.addProduct(
            term.factor(),
            w,
            monomial(term.left()),
            w,
            monomial(term.right()),
            BASIS + term.function() * ROWS);
      }
    }
  }

  /** The product rule: each linear factor of a term gets the product of the other two. */
  private static void basisBackward(float[] w, int coefficients) {
    for (Term term : TERMS) {
      if (term.function() < coefficients) {
        int first = FACTORS[term.left()][0];
        int second = FACTORS[term.left()][1];
        differentiate(w, term, term.right(), term.left());
        differentiate(w, term, first, PRODUCT[second][term.right()]);
        differentiate(w, term, second, PRODUCT[first][term.right()]);
      }
    }
  }

  private static void differentiate(float[] w, Term term, int variable, int rest) {
    if (variable != 0) {
      PlaneMath.addProduct(
          term.factor(),
          w,
          monomial(rest),
          w,
          D_BASIS + term.function() * ROWS,
          D_DIRECTION + (variable - X) * ROWS);
    }
  }

  /**
   * Back through the normalisation: only the part across the direction counts, over the distance.
   */
  private static void acrossDirection(float[] w) {
    PlaneMath.fill(w, TEMP, 1, 0);
    for (int axis = 0; axis < 3 * ROWS; axis += ROWS) {
      PlaneMath.addProduct(1, w, DIRECTION + axis, w, D_DIRECTION + axis, TEMP);
    }
    for (int axis = 0; axis < 3 * ROWS; axis += ROWS) {
      PlaneMath.addProduct(-1, w, DIRECTION + axis, w, TEMP, D_DIRECTION + axis);
      PlaneMath.multiply(w, DIRECTION + 3 * ROWS, w, D_DIRECTION + axis, D_DIRECTION + axis);
    }
  }

  /** Elsewhere, the plane is multiplied by the gain. */
  private static void zeroWhereDark(float[] w, int colour, int plane, float gain) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector value = fromArray(FLOATS, w, colour + i);
      broadcast(FLOATS, 0f)
          .blend(
              fromArray(FLOATS, w, plane + i).mul(gain),
              value.compare(GT, 0f).and(value.lt(Splatting.WILD_COLOUR)))
          .intoArray(w, plane + i);
    }
  }

  private static int monomial(int index) {
    return TEMP + index * ROWS;
  }
}
