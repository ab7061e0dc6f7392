package org.stipple.kernels.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GT;
import static org.stipple.kernels.cpu.Chunk.AXES;
import static org.stipple.kernels.cpu.Chunk.CAMERA;
import static org.stipple.kernels.cpu.Chunk.D_CAMERA;
import static org.stipple.kernels.cpu.Chunk.D_CENTRE;
import static org.stipple.kernels.cpu.Chunk.D_DEPTH;
import static org.stipple.kernels.cpu.Chunk.D_SLOPE;
import static org.stipple.kernels.cpu.Chunk.INVERSE_Z;
import static org.stipple.kernels.cpu.Chunk.ODDS;
import static org.stipple.kernels.cpu.Chunk.OPACITY;
import static org.stipple.kernels.cpu.Chunk.POSITION;
import static org.stipple.kernels.cpu.Chunk.ROTATION;
import static org.stipple.kernels.cpu.Chunk.ROWS;
import static org.stipple.kernels.cpu.Chunk.SCALE;
import static org.stipple.kernels.cpu.Chunk.SCREEN_AXES;
import static org.stipple.kernels.cpu.Chunk.SIZE;
import static org.stipple.kernels.cpu.Chunk.SLOPE;
import static org.stipple.kernels.cpu.Chunk.SUMS;
import static org.stipple.kernels.cpu.Chunk.TEMP;
import static org.stipple.kernels.cpu.Chunk.TORQUE;
import static org.stipple.kernels.cpu.Chunk.TURN_FACTOR;
import static org.stipple.kernels.cpu.Chunk.WHITENING;
import static org.stipple.kernels.cpu.Chunk.WORLD_TORQUE;
import static org.stipple.kernels.cpu.Lanes.FLOATS;
import static org.stipple.kernels.cpu.Lanes.LANES;

import jdk.incubator.vector.FloatVector;

/**
 * Carries the blend's sums back through {@link Projection}, to the gradients of position, scale,
 * rotation and opacity.
 *
 * <p>With L the whitening matrix and M the second moments among the sums, the centre's gradient is
 * {@code Lᵀ (Σhu, Σhv) / K}, and that of a screen axis m is {@code Lᵀ M L m / K²}. Rotations are
 * carried as torques, which serve the splat's quaternion and the camera's alike.
 */
final class ProjectionBackward {
  private static final int D_SCREEN_AXIS = TEMP;
  private static final int D_AXIS = TEMP + 2 * ROWS;

  private ProjectionBackward() {}

  static void run(float[] s, float[] w, Viewpoint view) {
    centreAndOpacity(w);
    PlaneMath.fill(w, D_SLOPE, 2, 0);
    PlaneMath.fill(w, TORQUE, 3, 0);
    for (int axis = 0; axis < 3; axis++) {
      screenAxis(w, axis);
      axis(w, axis, view.lens.fx(), view.lens.fy());
      for (int k = 0; k < 2; k++) {
        PlaneMath.addProduct(
            -1, w, D_AXIS + k * ROWS, w, AXES + (3 * axis + 2) * ROWS, D_SLOPE + k * ROWS);
      }
      PlaneMath.addCross(w, AXES + 3 * axis * ROWS, D_AXIS, TORQUE);
    }
    depth(w);
    for (int axis = 0; axis < 2; axis++) {
      centre(w, axis * ROWS, view.focal(axis), view.slopeLimit(axis));
    }
    PlaneMath.affine(view.rotateToWorld, w, D_CAMERA, w, POSITION);
    PlaneMath.affine(view.rotateToWorld, w, TORQUE, w, WORLD_TORQUE);
    quaternion(s, w);
  }

  private static void centreAndOpacity(float[] w) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector hu =
          fromArray(FLOATS, w, SUMS + TileBlendBackward.HU * ROWS + i).mul(1 / Falloff.K);
      FloatVector hv =
          fromArray(FLOATS, w, SUMS + TileBlendBackward.HV * ROWS + i).mul(1 / Falloff.K);
      fromArray(FLOATS, w, WHITENING + i).mul(hu).intoArray(w, D_CENTRE + i);
      fromArray(FLOATS, w, WHITENING + ROWS + i)
          .fma(hu, fromArray(FLOATS, w, WHITENING + 2 * ROWS + i).mul(hv))
          .intoArray(w, D_CENTRE + ROWS + i);
      FloatVector odds = fromArray(FLOATS, w, ODDS + i);
      fromArray(FLOATS, w, SUMS + TileBlendBackward.H * ROWS + i)
          .mul(odds)
          .div(odds.add(1f))
          .intoArray(w, OPACITY + i);
    }
  }

  private static void screenAxis(float[] w, int axis) {
    int from = SCREEN_AXES + 2 * axis * ROWS;
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector a = fromArray(FLOATS, w, WHITENING + i).mul(1 / Falloff.K);
      FloatVector b = fromArray(FLOATS, w, WHITENING + ROWS + i).mul(1 / Falloff.K);
      FloatVector c = fromArray(FLOATS, w, WHITENING + 2 * ROWS + i).mul(1 / Falloff.K);
      FloatVector y = fromArray(FLOATS, w, from + ROWS + i);
      FloatVector u = a.fma(fromArray(FLOATS, w, from + i), b.mul(y));
      FloatVector v = c.mul(y);
      FloatVector huv = fromArray(FLOATS, w, SUMS + TileBlendBackward.HUV * ROWS + i);
      FloatVector du =
          fromArray(FLOATS, w, SUMS + TileBlendBackward.HUU * ROWS + i).fma(u, huv.mul(v));
      FloatVector dv =
          fromArray(FLOATS, w, SUMS + TileBlendBackward.HVV * ROWS + i).fma(v, huv.mul(u));
      a.mul(du).intoArray(w, D_SCREEN_AXIS + i);
      b.fma(du, c.mul(dv)).intoArray(w, D_SCREEN_AXIS + ROWS + i);
      u.fma(du, v.mul(dv)).intoArray(w, SCALE + axis * ROWS + i);
    }
  }

  private static void axis(float[] w, int axis, float fx, float fy) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector size =
          fromArray(FLOATS, w, SIZE + axis * ROWS + i).mul(fromArray(FLOATS, w, INVERSE_Z + i));
      FloatVector x = fromArray(FLOATS, w, D_SCREEN_AXIS + i).mul(size).mul(fx);
      FloatVector y = fromArray(FLOATS, w, D_SCREEN_AXIS + ROWS + i).mul(size).mul(fy);
      x.intoArray(w, D_AXIS + i);
      y.intoArray(w, D_AXIS + ROWS + i);
      x.fma(fromArray(FLOATS, w, SLOPE + i), y.mul(fromArray(FLOATS, w, SLOPE + ROWS + i)))
          .neg()
          .intoArray(w, D_AXIS + 2 * ROWS + i);
    }
  }

  /** The screen axes go with size / z, so z's share of their gradient is that of the log scales. */
  private static void depth(float[] w) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector scales =
          fromArray(FLOATS, w, SCALE + i)
              .add(fromArray(FLOATS, w, SCALE + ROWS + i))
              .add(fromArray(FLOATS, w, SCALE + 2 * ROWS + i));
      fromArray(FLOATS, w, D_DEPTH + i)
          .sub(scales.mul(fromArray(FLOATS, w, INVERSE_Z + i)))
          .intoArray(w, D_CAMERA + 2 * ROWS + i);
    }
  }

  private static void centre(float[] w, int axis, float focal, float limit) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector inverseZ = fromArray(FLOATS, w, INVERSE_Z + i);
      FloatVector slope = fromArray(FLOATS, w, CAMERA + axis + i).mul(inverseZ);
      FloatVector unlimited =
          fromArray(FLOATS, w, D_SLOPE + axis + i).blend(0f, slope.abs().compare(GT, limit));
      FloatVector gradient =
          fromArray(FLOATS, w, D_CENTRE + axis + i)
              .fma(broadcast(FLOATS, focal), unlimited)
              .mul(inverseZ);
      gradient.intoArray(w, D_CAMERA + axis + i);
      fromArray(FLOATS, w, D_CAMERA + 2 * ROWS + i)
          .sub(gradient.mul(slope))
          .intoArray(w, D_CAMERA + 2 * ROWS + i);
    }
  }

  /** The gradient of q is {@code 2 (0, torque) q / |q|²}. */
  private static void quaternion(float[] s, float[] w) {
    System.arraycopy(s, ROTATION + ROWS, w, TEMP, 3 * ROWS);
    PlaneMath.fill(w, ROTATION, 1, 0);
    for (int axis = 0; axis < 3 * ROWS; axis += ROWS) {
      PlaneMath.multiply(w, WORLD_TORQUE + axis, w, TURN_FACTOR, WORLD_TORQUE + axis);
      PlaneMath.addProduct(-1, w, TEMP + axis, w, WORLD_TORQUE + axis, ROTATION);
      PlaneMath.multiply(s, ROTATION, w, WORLD_TORQUE + axis, ROTATION + ROWS + axis);
    }
    PlaneMath.addCross(w, WORLD_TORQUE, TEMP, ROTATION + ROWS);
  }
}
