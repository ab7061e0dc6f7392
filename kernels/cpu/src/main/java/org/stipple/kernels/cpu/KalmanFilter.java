package org.stipple.kernels.cpu;

import static jdk.incubator.vector.FloatVector.fromArray;
import static org.stipple.kernels.cpu.Chunk.DIRECTION;
import static org.stipple.kernels.cpu.Chunk.DRAWN;
import static org.stipple.kernels.cpu.Chunk.POSITION;
import static org.stipple.kernels.cpu.Chunk.ROWS;
import static org.stipple.kernels.cpu.Chunk.TEMP;
import static org.stipple.kernels.cpu.Lanes.FLOATS;
import static org.stipple.kernels.cpu.Lanes.LANES;

import jdk.incubator.vector.FloatVector;
import org.stipple.kernels.api.Layout;

/**
 * BA-GS's adaptive Kalman filter on a chunk's positions. The observation is the move that Adam
 * proposes, seen along two unit vectors across the view's ray, and along the ray too when there is
 * a depth loss. The noise is the same along each, so observing them one after another equals the
 * matrix form.
 */
final class KalmanFilter {
  /** Adam's proposed move (3). */
  static final int PROPOSAL = TEMP;

  /** The row of H being observed, with room for its length (4). */
  private static final int ROW = TEMP + 3 * ROWS;

  private static final int OTHER_ROW = ROW + 4 * ROWS;

  /**
   * {@code P h} (3), then 1 over the innovation's variance, and the innovation over that variance.
   */
  private static final int SPREAD = OTHER_ROW + 3 * ROWS;

  private static final int PRECISION = SPREAD + 3 * ROWS;
  private static final int INNOVATION = PRECISION + ROWS;

  /**
   * The share of P's trace added after an update. It outweighs a float's rounding, so P stays
   * positive definite.
   */
  private static final float ROUNDING_MARGIN = 5e-7f;

  private KalmanFilter() {}

  /** {@code P += Q}, for every splat. */
  static void predict(float[] s, Layout layout, float processNoise) {
    inflate(s, layout, processNoise, 0);
  }

  private static void inflate(float[] s, Layout layout, float constant, float shareOfTrace) {
    int diagonal = layout.covariance(0, 0) * ROWS;
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector xx = fromArray(FLOATS, s, diagonal + i);
      FloatVector yy = fromArray(FLOATS, s, diagonal + ROWS + i);
      FloatVector zz = fromArray(FLOATS, s, diagonal + 2 * ROWS + i);
      FloatVector q = xx.add(yy).add(zz).fma(shareOfTrace, constant);
      xx.add(q).intoArray(s, diagonal + i);
      yy.add(q).intoArray(s, diagonal + ROWS + i);
      zz.add(q).intoArray(s, diagonal + 2 * ROWS + i);
    }
  }

  /** Moves the splats that were drawn, and shrinks their P. */
  static void correct(float[] s, float[] w, Layout layout, Viewpoint view, boolean alongRay) {
    PlaneMath.affine(view.subtractCentre, s, POSITION, w, DIRECTION);
    PlaneMath.normalise(w, DIRECTION, DIRECTION);
    // The camera's y axis is never along the ray to a splat in front of it.
    for (int axis = 0; axis < 3; axis++) {
      PlaneMath.fill(w, OTHER_ROW + axis * ROWS, 1, view.worldToCamera[4 + axis]);
    }
    PlaneMath.fill(w, ROW, 3, 0);
    PlaneMath.addCross(w, OTHER_ROW, DIRECTION, ROW);
    PlaneMath.normalise(w, ROW, ROW);
    PlaneMath.fill(w, OTHER_ROW, 3, 0);
    PlaneMath.addCross(w, DIRECTION, ROW, OTHER_ROW);
    observe(s, w, layout, ROW);
    observe(s, w, layout, OTHER_ROW);
    if (alongRay) {
      observe(s, w, layout, DIRECTION);
    }
    inflate(s, layout, 0, ROUNDING_MARGIN);
  }

  private static void observe(float[] s, float[] w, Layout layout, int h) {
    for (int row = 0; row < 3; row++) {
      spread(
          s,
          w,
          layout.covariance(row, 0) * ROWS,
          layout.covariance(row, 1) * ROWS,
          layout.covariance(row, 2) * ROWS,
          h,
          SPREAD + row * ROWS);
    }
    innovation(s, w, layout.noise() * ROWS, h);
    for (int row = 0; row < 3; row++) {
      move(s, w, row * ROWS);
      for (int column = row; column < 3; column++) {
        shrink(s, w, layout.covariance(row, column) * ROWS, row * ROWS, column * ROWS);
      }
    }
  }

  private static void spread(float[] s, float[] w, int x, int y, int z, int h, int to) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector sum = fromArray(FLOATS, s, x + i).mul(fromArray(FLOATS, w, h + i));
      sum = fromArray(FLOATS, s, y + i).fma(fromArray(FLOATS, w, h + ROWS + i), sum);
      fromArray(FLOATS, s, z + i)
          .fma(fromArray(FLOATS, w, h + 2 * ROWS + i), sum)
          .intoArray(w, to + i);
    }
  }

  private static void innovation(float[] s, float[] w, int noise, int h) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector x = fromArray(FLOATS, w, h + i);
      FloatVector y = fromArray(FLOATS, w, h + ROWS + i);
      FloatVector z = fromArray(FLOATS, w, h + 2 * ROWS + i);
      FloatVector variance =
          x.fma(
              fromArray(FLOATS, w, SPREAD + i),
              y.fma(
                  fromArray(FLOATS, w, SPREAD + ROWS + i),
                  z.fma(
                      fromArray(FLOATS, w, SPREAD + 2 * ROWS + i),
                      fromArray(FLOATS, s, noise + i))));
      FloatVector precision = fromArray(FLOATS, w, DRAWN + i).div(variance);
      precision.intoArray(w, PRECISION + i);
      x.fma(
              fromArray(FLOATS, w, PROPOSAL + i),
              y.fma(
                  fromArray(FLOATS, w, PROPOSAL + ROWS + i),
                  z.mul(fromArray(FLOATS, w, PROPOSAL + 2 * ROWS + i))))
          .mul(precision)
          .intoArray(w, INNOVATION + i);
    }
  }

  private static void move(float[] s, float[] w, int axis) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector move =
          fromArray(FLOATS, w, SPREAD + axis + i).mul(fromArray(FLOATS, w, INNOVATION + i));
      fromArray(FLOATS, s, POSITION + axis + i).add(move).intoArray(s, POSITION + axis + i);
      fromArray(FLOATS, w, PROPOSAL + axis + i).sub(move).intoArray(w, PROPOSAL + axis + i);
    }
  }

  private static void shrink(float[] s, float[] w, int element, int row, int column) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector loss =
          fromArray(FLOATS, w, SPREAD + row + i)
              .mul(fromArray(FLOATS, w, SPREAD + column + i))
              .mul(fromArray(FLOATS, w, PRECISION + i));
      fromArray(FLOATS, s, element + i).sub(loss).intoArray(s, element + i);
    }
  }
}
