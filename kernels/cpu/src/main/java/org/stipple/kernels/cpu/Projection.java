package org.stipple.kernels.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static org.stipple.kernels.cpu.Chunk.AXES;
import static org.stipple.kernels.cpu.Chunk.CAMERA;
import static org.stipple.kernels.cpu.Chunk.CENTRE;
import static org.stipple.kernels.cpu.Chunk.COVARIANCE;
import static org.stipple.kernels.cpu.Chunk.INVERSE_Z;
import static org.stipple.kernels.cpu.Chunk.LEVEL;
import static org.stipple.kernels.cpu.Chunk.ODDS;
import static org.stipple.kernels.cpu.Chunk.OPACITY;
import static org.stipple.kernels.cpu.Chunk.POSITION;
import static org.stipple.kernels.cpu.Chunk.REACH;
import static org.stipple.kernels.cpu.Chunk.ROTATION;
import static org.stipple.kernels.cpu.Chunk.ROWS;
import static org.stipple.kernels.cpu.Chunk.SCALE;
import static org.stipple.kernels.cpu.Chunk.SCREEN_AXES;
import static org.stipple.kernels.cpu.Chunk.SIZE;
import static org.stipple.kernels.cpu.Chunk.SLOPE;
import static org.stipple.kernels.cpu.Chunk.TURN;
import static org.stipple.kernels.cpu.Chunk.TURN_FACTOR;
import static org.stipple.kernels.cpu.Chunk.WHITENING;
import static org.stipple.kernels.cpu.Lanes.FLOATS;
import static org.stipple.kernels.cpu.Lanes.LANES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import org.stipple.kernels.api.Splatting;
import org.stipple.kernels.api.Step;

/**
 * Turns a chunk of splats {@code s} into ellipses on the screen, in the scratch array {@code w}.
 */
final class Projection {
  private static final int SQRT_HALF_BITS = 0x3f3504f3;

  private Projection() {}

  static void run(float[] s, float[] w, Viewpoint view) {
    PlaneMath.affine(view.worldToCamera, s, POSITION, w, CAMERA);
    inverseDepth(w, view.lens.near());
    for (int axis = 0; axis < 2; axis++) {
      centre(w, axis * ROWS, view.focal(axis), view.principal(axis), view.slopeLimit(axis));
    }
    float[] q = view.quaternion;
    combine(s, w, TURN, q[0], -q[1], -q[2], -q[3]);
    combine(s, w, TURN + ROWS, q[1], q[0], -q[3], q[2]);
    combine(s, w, TURN + 2 * ROWS, q[2], q[3], q[0], -q[1]);
    combine(s, w, TURN + 3 * ROWS, q[3], -q[2], q[1], q[0]);
    turnFactor(w);
    for (int axis = 0; axis < 3; axis++) {
      axis(w, axis);
      PlaneMath.exp(s, SCALE + axis * ROWS, 1, w, SIZE + axis * ROWS);
      screenAxis(w, axis, view.lens.fx(), view.lens.fy());
    }
    covariance(w);
    determinant(w);
    PlaneMath.exp(s, OPACITY, -1, w, ODDS);
    level(w, view.levelShift - Falloff.OFFSET);
    footprint(w);
  }

  /** Keeps the splats that dropout leaves out from being drawn. */
  static void drop(float[] w, Step.Hindrance hindrance, int firstRow) {
    for (int i = 0; i < ROWS && hindrance.dropout() > 0; i++) {
      w[REACH + i] = Splatting.drops(hindrance, firstRow + i) ? Float.NaN : w[REACH + i];
    }
  }

  private static void inverseDepth(float[] w, float near) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector z = fromArray(FLOATS, w, CAMERA + 2 * ROWS + i);
      broadcast(FLOATS, 0f)
          .blend(broadcast(FLOATS, 1f).div(z), z.compare(GT, near))
          .intoArray(w, INVERSE_Z + i);
    }
  }

  private static void centre(float[] w, int axis, float focal, float principal, float limit) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector slope =
          fromArray(FLOATS, w, CAMERA + axis + i).mul(fromArray(FLOATS, w, INVERSE_Z + i));
      slope.fma(focal, principal).intoArray(w, CENTRE + axis + i);
      slope.max(-limit).min(limit).intoArray(w, SLOPE + axis + i);
    }
  }

  /** One row of the product of the camera's quaternion and the splat's. */
  private static void combine(float[] s, float[] w, int to, float a, float b, float c, float d) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector sum = fromArray(FLOATS, s, ROTATION + i).mul(a);
      sum = fromArray(FLOATS, s, ROTATION + ROWS + i).fma(broadcast(FLOATS, b), sum);
      sum = fromArray(FLOATS, s, ROTATION + 2 * ROWS + i).fma(broadcast(FLOATS, c), sum);
      fromArray(FLOATS, s, ROTATION + 3 * ROWS + i)
          .fma(broadcast(FLOATS, d), sum)
          .intoArray(w, to + i);
    }
  }

  private static void turnFactor(float[] w) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector r = fromArray(FLOATS, w, TURN + i);
      FloatVector x = fromArray(FLOATS, w, TURN + ROWS + i);
      FloatVector y = fromArray(FLOATS, w, TURN + 2 * ROWS + i);
      FloatVector z = fromArray(FLOATS, w, TURN + 3 * ROWS + i);
      broadcast(FLOATS, 2f)
          .div(r.fma(r, x.fma(x, y.fma(y, z.fma(z, broadcast(FLOATS, 1e-30f))))))
          .intoArray(w, TURN_FACTOR + i);
    }
  }

  /** A column of the quaternion's matrix. The three differ only by a cyclic shift of x, y and z. */
  private static void axis(float[] w, int axis) {
    int own = axis * ROWS;
    int next = (axis + 1) % 3 * ROWS;
    int last = (axis + 2) % 3 * ROWS;
    int to = AXES + 3 * own;
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector r = fromArray(FLOATS, w, TURN + i);
      FloatVector x = fromArray(FLOATS, w, TURN + ROWS + own + i);
      FloatVector y = fromArray(FLOATS, w, TURN + ROWS + next + i);
      FloatVector z = fromArray(FLOATS, w, TURN + ROWS + last + i);
      FloatVector factor = fromArray(FLOATS, w, TURN_FACTOR + i);
      broadcast(FLOATS, 1f).sub(y.fma(y, z.mul(z)).mul(factor)).intoArray(w, to + own + i);
      x.fma(y, r.mul(z)).mul(factor).intoArray(w, to + next + i);
      x.mul(z).sub(r.mul(y)).mul(factor).intoArray(w, to + last + i);
    }
  }

  private static void screenAxis(float[] w, int axis, float fx, float fy) {
    int from = AXES + 3 * axis * ROWS;
    int to = SCREEN_AXES + 2 * axis * ROWS;
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector size =
          fromArray(FLOATS, w, SIZE + axis * ROWS + i).mul(fromArray(FLOATS, w, INVERSE_Z + i));
      FloatVector z = fromArray(FLOATS, w, from + 2 * ROWS + i);
      fromArray(FLOATS, w, from + i)
          .sub(fromArray(FLOATS, w, SLOPE + i).mul(z))
          .mul(size)
          .mul(fx)
          .intoArray(w, to + i);
      fromArray(FLOATS, w, from + ROWS + i)
          .sub(fromArray(FLOATS, w, SLOPE + ROWS + i).mul(z))
          .mul(size)
          .mul(fy)
          .intoArray(w, to + ROWS + i);
    }
  }

  private static void covariance(float[] w) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector x0 = fromArray(FLOATS, w, SCREEN_AXES + i);
      FloatVector y0 = fromArray(FLOATS, w, SCREEN_AXES + ROWS + i);
      FloatVector x1 = fromArray(FLOATS, w, SCREEN_AXES + 2 * ROWS + i);
      FloatVector y1 = fromArray(FLOATS, w, SCREEN_AXES + 3 * ROWS + i);
      FloatVector x2 = fromArray(FLOATS, w, SCREEN_AXES + 4 * ROWS + i);
      FloatVector y2 = fromArray(FLOATS, w, SCREEN_AXES + 5 * ROWS + i);
      FloatVector dilation = broadcast(FLOATS, Splatting.DILATION);
      x0.fma(x0, x1.fma(x1, x2.fma(x2, dilation))).intoArray(w, COVARIANCE + i);
      x0.fma(y0, x1.fma(y1, x2.mul(y2))).intoArray(w, COVARIANCE + ROWS + i);
      y0.fma(y0, y1.fma(y1, y2.fma(y2, dilation))).intoArray(w, COVARIANCE + 2 * ROWS + i);
    }
  }

  /** As a sum of squares: {@code xx yy - xy²} would cancel to nothing for a long, thin splat. */
  private static void determinant(float[] w) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector trace =
          fromArray(FLOATS, w, COVARIANCE + i).add(fromArray(FLOATS, w, COVARIANCE + 2 * ROWS + i));
      trace.sub(Splatting.DILATION).mul(Splatting.DILATION).intoArray(w, COVARIANCE + 3 * ROWS + i);
    }
    for (int axis = 0; axis < 3; axis++) {
      addSquaredArea(w, SCREEN_AXES + 2 * axis * ROWS, SCREEN_AXES + 2 * ((axis + 1) % 3) * ROWS);
    }
  }

  private static void addSquaredArea(float[] w, int a, int b) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector area =
          fromArray(FLOATS, w, a + i)
              .mul(fromArray(FLOATS, w, b + ROWS + i))
              .sub(fromArray(FLOATS, w, a + ROWS + i).mul(fromArray(FLOATS, w, b + i)));
      area.fma(area, fromArray(FLOATS, w, COVARIANCE + 3 * ROWS + i))
          .intoArray(w, COVARIANCE + 3 * ROWS + i);
    }
  }

  /**
   * Needs {@code log2(1 + odds)}, which it takes from the exponent's bits and the series of atanh.
   */
  private static void level(float[] w, float offset) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector odds = fromArray(FLOATS, w, ODDS + i);
      IntVector bits = odds.add(1f).reinterpretAsInts();
      IntVector exponent = bits.sub(SQRT_HALF_BITS).lanewise(ASHR, 23);
      FloatVector mantissa = bits.sub(exponent.lanewise(LSHL, 23)).reinterpretAsFloats();
      FloatVector t = mantissa.sub(1f).div(mantissa.add(1f));
      FloatVector t2 = t.mul(t);
      FloatVector series = t2.fma(1 / 7f, 1 / 5f).mul(t2).add(1 / 3f).mul(t2).add(1f).mul(t);
      FloatVector log2 = series.fma(broadcast(FLOATS, 2 * Lanes.LOG2_E), exponent.convert(I2F, 0));
      // Adding 0 times the odds keeps a NaN, which the bit arithmetic loses.
      odds.mul(0f).add(log2).fma(Falloff.SLOPE, offset).intoArray(w, LEVEL + i);
    }
  }

  private static void footprint(float[] w) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector yy = fromArray(FLOATS, w, COVARIANCE + 2 * ROWS + i);
      FloatVector a = yy.mul(Falloff.K).div(fromArray(FLOATS, w, COVARIANCE + 3 * ROWS + i)).sqrt();
      FloatVector inverseYy = broadcast(FLOATS, 1f).div(yy);
      a.intoArray(w, WHITENING + i);
      a.mul(fromArray(FLOATS, w, COVARIANCE + ROWS + i))
          .mul(inverseYy)
          .neg()
          .intoArray(w, WHITENING + ROWS + i);
      inverseYy.mul(Falloff.K).sqrt().intoArray(w, WHITENING + 2 * ROWS + i);
      VectorMask<Float> drawable = fromArray(FLOATS, w, INVERSE_Z + i).mul(a).compare(GT, 0f);
      FloatVector squared =
          broadcast(FLOATS, Float.NaN)
              .blend(
                  fromArray(FLOATS, w, LEVEL + i).sub(Falloff.CUT).mul(-1 / Falloff.K), drawable);
      squared.mul(fromArray(FLOATS, w, COVARIANCE + i)).sqrt().intoArray(w, REACH + i);
      squared.mul(yy).sqrt().intoArray(w, REACH + ROWS + i);
    }
  }
}
