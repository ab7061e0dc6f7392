package org.stipple.kernels.cpu;

import static jdk.incubator.vector.VectorOperators.GT;
import static org.stipple.kernels.cpu.Chunk.AXES;
import static org.stipple.kernels.cpu.Chunk.CAMERA;
import static org.stipple.kernels.cpu.Chunk.CENTRE;
import static org.stipple.kernels.cpu.Chunk.COVARIANCE;
import static org.stipple.kernels.cpu.Chunk.INVERSE_Z;
import static org.stipple.kernels.cpu.Chunk.LOG2_OPACITY;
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
import static org.stipple.kernels.cpu.Lanes.LANES;
import static org.stipple.kernels.cpu.Lanes.load;
import static org.stipple.kernels.cpu.Lanes.splat;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import org.stipple.kernels.api.Splatting;

/**
 * Turns a chunk of splats {@code s} into ellipses on the screen, in the scratch array {@code w}.
 */
final class Projection {
  /** A Gaussian is {@code 2^-(K m²)} at m standard deviations. */
  static final float K = Lanes.LOG2_E / 2;

  static final float LOG2_MIN_ALPHA = (float) (Math.log(Splatting.MIN_ALPHA) / Math.log(2));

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
    log2Opacity(w);
    footprint(w);
  }

  private static void inverseDepth(float[] w, float near) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector z = load(w, CAMERA + 2 * ROWS + i);
      splat(0f).blend(splat(1f).div(z), z.compare(GT, near)).intoArray(w, INVERSE_Z + i);
    }
  }

  private static void centre(float[] w, int axis, float focal, float principal, float limit) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector slope = load(w, CAMERA + axis + i).mul(load(w, INVERSE_Z + i));
      slope.fma(focal, principal).intoArray(w, CENTRE + axis + i);
      Lanes.clamp(slope, splat(-limit), splat(limit)).intoArray(w, SLOPE + axis + i);
    }
  }

  /** One row of the product of the camera's quaternion and the splat's. */
  private static void combine(float[] s, float[] w, int to, float a, float b, float c, float d) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector sum = load(s, ROTATION + i).mul(a);
      sum = load(s, ROTATION + ROWS + i).fma(splat(b), sum);
      sum = load(s, ROTATION + 2 * ROWS + i).fma(splat(c), sum);
      load(s, ROTATION + 3 * ROWS + i).fma(splat(d), sum).intoArray(w, to + i);
    }
  }

  private static void turnFactor(float[] w) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector r = load(w, TURN + i);
      FloatVector x = load(w, TURN + ROWS + i);
      FloatVector y = load(w, TURN + 2 * ROWS + i);
      FloatVector z = load(w, TURN + 3 * ROWS + i);
      splat(2f)
          .div(r.fma(r, x.fma(x, y.fma(y, z.fma(z, splat(1e-30f))))))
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
      FloatVector r = load(w, TURN + i);
      FloatVector x = load(w, TURN + ROWS + own + i);
      FloatVector y = load(w, TURN + ROWS + next + i);
      FloatVector z = load(w, TURN + ROWS + last + i);
      FloatVector factor = load(w, TURN_FACTOR + i);
      splat(1f).sub(y.fma(y, z.mul(z)).mul(factor)).intoArray(w, to + own + i);
      x.fma(y, r.mul(z)).mul(factor).intoArray(w, to + next + i);
      x.mul(z).sub(r.mul(y)).mul(factor).intoArray(w, to + last + i);
    }
  }

  private static void screenAxis(float[] w, int axis, float fx, float fy) {
    int from = AXES + 3 * axis * ROWS;
    int to = SCREEN_AXES + 2 * axis * ROWS;
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector size = load(w, SIZE + axis * ROWS + i).mul(load(w, INVERSE_Z + i));
      FloatVector z = load(w, from + 2 * ROWS + i);
      load(w, from + i).sub(load(w, SLOPE + i).mul(z)).mul(size).mul(fx).intoArray(w, to + i);
      load(w, from + ROWS + i)
          .sub(load(w, SLOPE + ROWS + i).mul(z))
          .mul(size)
          .mul(fy)
          .intoArray(w, to + ROWS + i);
    }
  }

  private static void covariance(float[] w) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector x0 = load(w, SCREEN_AXES + i);
      FloatVector y0 = load(w, SCREEN_AXES + ROWS + i);
      FloatVector x1 = load(w, SCREEN_AXES + 2 * ROWS + i);
      FloatVector y1 = load(w, SCREEN_AXES + 3 * ROWS + i);
      FloatVector x2 = load(w, SCREEN_AXES + 4 * ROWS + i);
      FloatVector y2 = load(w, SCREEN_AXES + 5 * ROWS + i);
      FloatVector dilation = splat(Splatting.DILATION);
      x0.fma(x0, x1.fma(x1, x2.fma(x2, dilation))).intoArray(w, COVARIANCE + i);
      x0.fma(y0, x1.fma(y1, x2.mul(y2))).intoArray(w, COVARIANCE + ROWS + i);
      y0.fma(y0, y1.fma(y1, y2.fma(y2, dilation))).intoArray(w, COVARIANCE + 2 * ROWS + i);
    }
  }

  /** As a sum of squares: {@code xx yy - xy²} would cancel to nothing for a long, thin splat. */
  private static void determinant(float[] w) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector trace = load(w, COVARIANCE + i).add(load(w, COVARIANCE + 2 * ROWS + i));
      trace.sub(Splatting.DILATION).mul(Splatting.DILATION).intoArray(w, COVARIANCE + 3 * ROWS + i);
    }
    for (int axis = 0; axis < 3; axis++) {
      addSquaredArea(w, SCREEN_AXES + 2 * axis * ROWS, SCREEN_AXES + 2 * ((axis + 1) % 3) * ROWS);
    }
  }

  private static void addSquaredArea(float[] w, int a, int b) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector area =
          load(w, a + i).mul(load(w, b + ROWS + i)).sub(load(w, a + ROWS + i).mul(load(w, b + i)));
      area.fma(area, load(w, COVARIANCE + 3 * ROWS + i)).intoArray(w, COVARIANCE + 3 * ROWS + i);
    }
  }

  private static void log2Opacity(float[] w) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector odds = load(w, ODDS + i);
      // Adding 0 times the odds keeps a NaN, which the logarithm's bit arithmetic would lose.
      odds.mul(0f).sub(Lanes.log2(odds.add(1f))).intoArray(w, LOG2_OPACITY + i);
    }
  }

  private static void footprint(float[] w) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector yy = load(w, COVARIANCE + 2 * ROWS + i);
      FloatVector a = yy.mul(K).div(load(w, COVARIANCE + 3 * ROWS + i)).sqrt();
      FloatVector inverseYy = splat(1f).div(yy);
      a.intoArray(w, WHITENING + i);
      a.mul(load(w, COVARIANCE + ROWS + i)).mul(inverseYy).neg().intoArray(w, WHITENING + ROWS + i);
      inverseYy.mul(K).sqrt().intoArray(w, WHITENING + 2 * ROWS + i);
      VectorMask<Float> drawable = load(w, INVERSE_Z + i).mul(a).compare(GT, 0f);
      FloatVector squared =
          splat(Float.NaN)
              .blend(load(w, LOG2_OPACITY + i).sub(LOG2_MIN_ALPHA).mul(1 / K), drawable);
      squared.mul(load(w, COVARIANCE + i)).sqrt().intoArray(w, REACH + i);
      squared.mul(yy).sqrt().intoArray(w, REACH + ROWS + i);
    }
  }
}
