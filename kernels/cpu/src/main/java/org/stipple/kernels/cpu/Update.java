package org.stipple.kernels.cpu;

import static jdk.incubator.vector.FloatVector.fromArray;
import static org.stipple.kernels.cpu.Chunk.CAMERA;
import static org.stipple.kernels.cpu.Chunk.DRAWN;
import static org.stipple.kernels.cpu.Chunk.D_CAMERA;
import static org.stipple.kernels.cpu.Chunk.D_CENTRE;
import static org.stipple.kernels.cpu.Chunk.D_DEPTH;
import static org.stipple.kernels.cpu.Chunk.D_DIRECTION;
import static org.stipple.kernels.cpu.Chunk.D_EXPOSURE;
import static org.stipple.kernels.cpu.Chunk.POSITION;
import static org.stipple.kernels.cpu.Chunk.ROWS;
import static org.stipple.kernels.cpu.Chunk.SUMS;
import static org.stipple.kernels.cpu.Chunk.TEMP;
import static org.stipple.kernels.cpu.Chunk.TORQUE;
import static org.stipple.kernels.cpu.Lanes.FLOATS;
import static org.stipple.kernels.cpu.Lanes.LANES;

import java.util.Arrays;
import java.util.Objects;
import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Step;

/**
 * The end of a step, fused chunk by chunk so that no gradient leaves the cache: collect the pairs'
 * sums, go back through shading and projection, keep the statistics, and apply Adam and the filter.
 */
final class Update {
  /**
   * The force on the camera and the torque about its centre, both in its own frame, then the
   * gradient of its exposure.
   */
  static final int WRENCH = 9;

  private final SplatStore store;
  private final Bins bins;
  private final Workers workers;
  private final float[][] scratch;
  private final Pass colour;
  private final Adam adam;
  private final Workers.Task updateSlice = this::updateSlice;
  private double[] chunkWrenches = new double[0];
  private @Nullable Pass depth;
  private @Nullable Step step;

  Update(SplatStore store, Bins bins, Workers workers, float[][] scratch, Pass colour, Adam adam) {
    this.store = store;
    this.bins = bins;
    this.workers = workers;
    this.scratch = scratch;
    this.colour = colour;
    this.adam = adam;
  }

  /** Updates every splat, and writes what all of them together do to the camera. */
  void run(Step next, @Nullable Pass depthPass, double[] wrench) {
    step = next;
    depth = depthPass;
    if (chunkWrenches.length < WRENCH * store.chunkCount()) {
      chunkWrenches = new double[2 * WRENCH * store.chunkCount()];
    }
    workers.forEach(bins.slices.length, updateSlice);
    Arrays.fill(wrench, 0);
    for (int at = 0; at < WRENCH * store.chunkCount(); at++) {
      wrench[at % WRENCH] += Double.isFinite(chunkWrenches[at]) ? chunkWrenches[at] : 0;
    }
  }

  private void updateSlice(int index, int worker) {
    Step current = Objects.requireNonNull(step);
    Slice slice = bins.slices[index];
    float[] w = scratch[worker];
    int pair = 0;
    for (int chunk = slice.firstChunk; chunk < slice.endChunk; chunk++) {
      float[] s = store.chunk(chunk);
      int first = pair;
      pair = collect(slice, pair, chunk, w);
      if (pair > first) {
        backward(s, w, chunk);
      } else {
        PlaneMath.fill(w, 0, store.layout.parameters(), 0);
        Arrays.fill(chunkWrenches, WRENCH * chunk, WRENCH * (chunk + 1), 0);
      }
      optimise(s, w, current, pair > first);
    }
  }

  /** Adds up a chunk's pairs, which start at {@code first}, and returns where they end. */
  private int collect(Slice slice, int first, int chunk, float[] w) {
    PlaneMath.fill(w, SUMS, (D_CENTRE - SUMS) / ROWS, 0);
    float[] sums = colour.pairSums;
    int pair = first;
    for (; pair < slice.pairCount; pair++) {
      int i = slice.row(pair) - chunk * ROWS;
      if (i >= ROWS) {
        break;
      }
      int at = (slice.firstPair + pair) * TileBlendBackward.SUMS;
      for (int k = 0; k < TileBlendBackward.SUMS; k++) {
        w[SUMS + k * ROWS + i] += sums[at + k];
      }
      w[DRAWN + i] = 1;
    }
    clear(sums, slice, first, pair);
    if (depth != null) {
      collectDepth(depth.pairSums, slice, first, pair, w);
    }
    return pair;
  }

  private static void collectDepth(float[] sums, Slice slice, int from, int to, float[] w) {
    for (int pair = from; pair < to; pair++) {
      int i = slice.row(pair) % ROWS;
      int at = (slice.firstPair + pair) * TileBlendBackward.SUMS;
      for (int k = 0; k < TileBlendBackward.COLOUR; k++) {
        w[SUMS + k * ROWS + i] += sums[at + k];
      }
      w[D_DEPTH + i] += sums[at + TileBlendBackward.COLOUR];
    }
    clear(sums, slice, from, to);
  }

  private static void clear(float[] sums, Slice slice, int from, int to) {
    Arrays.fill(
        sums,
        (slice.firstPair + from) * TileBlendBackward.SUMS,
        (slice.firstPair + to) * TileBlendBackward.SUMS,
        0);
  }

  private void backward(float[] s, float[] w, int chunk) {
    Viewpoint view = bins.view;
    Shading.run(s, w, view);
    Shading.backward(s, w, view);
    Projection.run(s, w, view);
    ProjectionBackward.run(s, w, view);
    statistics(s, w, store.layout, view.lens.width() / 2f, view.lens.height() / 2f);
    PlaneMath.addCross(w, CAMERA, D_CAMERA, TORQUE);
    for (int axis = 0; axis < 3; axis++) {
      PlaneMath.add(w, D_DIRECTION + axis * ROWS, w, POSITION + axis * ROWS);
    }
    System.arraycopy(w, POSITION, w, TEMP, 3 * ROWS);
    double x = PlaneMath.sumDrawn(w, TEMP);
    double y = PlaneMath.sumDrawn(w, TEMP + ROWS);
    double z = PlaneMath.sumDrawn(w, TEMP + 2 * ROWS);
    float[] m = view.worldToCamera;
    for (int axis = 0; axis < 3; axis++) {
      chunkWrenches[WRENCH * chunk + axis] =
          m[4 * axis] * x + m[4 * axis + 1] * y + m[4 * axis + 2] * z;
      chunkWrenches[WRENCH * chunk + 3 + axis] = PlaneMath.sumDrawn(w, TORQUE + axis * ROWS);
      chunkWrenches[WRENCH * chunk + 6 + axis] = PlaneMath.sumDrawn(w, D_EXPOSURE + axis * ROWS);
    }
  }

  private static void statistics(
      float[] s, float[] w, Layout layout, float halfWidth, float halfHeight) {
    int sum = layout.gradientSum() * ROWS;
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector x = fromArray(FLOATS, w, D_CENTRE + i).mul(halfWidth);
      FloatVector y = fromArray(FLOATS, w, D_CENTRE + ROWS + i).mul(halfHeight);
      FloatVector length = x.fma(x, y.mul(y)).sqrt();
      fromArray(FLOATS, s, sum + i).add(length, length.lt(Float.MAX_VALUE)).intoArray(s, sum + i);
    }
    PlaneMath.add(w, DRAWN, s, layout.drawCount() * ROWS);
  }

  private void optimise(float[] s, float[] w, Step current, boolean anyDrawn) {
    Layout layout = store.layout;
    int end = Layout.harmonic(Layout.coefficients(current.shDegree()), 0);
    for (int parameter = Layout.SCALE; parameter < end; parameter++) {
      adam.update(s, w, layout, parameter, rate(current.rates(), parameter), s, parameter * ROWS);
    }
    if (anyDrawn) {
      Restraint.decay(s, w, current.hindrance().decay());
      Restraint.shrink(s, w, current.hindrance().largest());
    }
    PlaneMath.fill(w, KalmanFilter.PROPOSAL, 3, 0);
    for (int axis = 0; axis < 3; axis++) {
      int move = KalmanFilter.PROPOSAL + axis * ROWS;
      adam.update(s, w, layout, Layout.POSITION + axis, current.rates().position(), w, move);
      PlaneMath.multiply(s, layout.positionRate() * ROWS, w, move, move);
      if (!current.filter()) {
        PlaneMath.add(w, move, s, POSITION + axis * ROWS);
      }
    }
    if (current.filter()) {
      KalmanFilter.predict(s, layout, current.processNoise());
      if (anyDrawn) {
        KalmanFilter.correct(s, w, layout, bins.view, depth != null);
      }
    }
  }

  private static float rate(Step.Rates rates, int parameter) {
    if (parameter < Layout.ROTATION) {
      return rates.scale();
    }
    if (parameter <= Layout.OPACITY) {
      return parameter < Layout.OPACITY ? rates.rotation() : rates.opacity();
    }
    return parameter < Layout.harmonic(1, 0) ? rates.colour() : rates.harmonics();
  }
}
