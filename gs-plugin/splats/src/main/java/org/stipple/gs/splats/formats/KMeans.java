package org.stipple.gs.splats.formats;

import java.util.Arrays;
import java.util.SplittableRandom;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/**
 * Lloyd's algorithm for weighted points, on one thread. Points and centres lie one after the other
 * in an array. Each lane works on a centre of its own, so the vectors' width changes no result.
 */
final class KMeans {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = FLOATS.length();

  /** Points that are searched for together, so that a centre is loaded once for all. */
  private static final int GROUP = 4;

  final float[] centres;
  private final int size;
  private final int width;

  /** For each vector of centres: half their squared lengths, then each coordinate negated. */
  private final float[] lanes;

  /** Starts from {@code size} of the points, the heavier the likelier. */
  KMeans(float[] points, float[] weights, int size) {
    this.size = size;
    width = points.length / weights.length;
    centres = new float[size * width];
    lanes = new float[Math.ceilDiv(size, LANES) * LANES * (width + 1)];
    SplittableRandom random = new SplittableRandom(size);
    long[] race = new long[weights.length];
    for (int i = 0; i < race.length; i++) {
      float time = (float) (-StrictMath.log(1 - random.nextDouble()) / weights[i]);
      race[i] = ((long) Float.floatToIntBits(Math.abs(time)) << 32) | i;
    }
    Arrays.sort(race);
    for (int k = 0; k < size; k++) {
      System.arraycopy(points, (int) race[k] * width, centres, k * width, width);
    }
    transpose();
  }

  /** Moves the centres, and returns each point's. */
  int[] fit(float[] points, float[] weights, int rounds) {
    int[] labels = nearest(points);
    for (int round = 1; round < rounds; round++) {
      average(points, weights, labels);
      labels = nearest(points);
    }
    average(points, weights, labels);
    return labels;
  }

  /** Any thread may ask. */
  int[] nearest(float[] points) {
    int[] labels = new int[points.length / width];
    float[] group = new float[GROUP * width];
    float[] scores = new float[2 * GROUP * LANES];
    for (int first = 0; first < labels.length; first += GROUP) {
      int some = Math.min(GROUP, labels.length - first);
      System.arraycopy(points, first * width, group, 0, some * width);
      score(group, scores);
      for (int i = 0; i < some; i++) {
        labels[first + i] = best(scores, 2 * i * LANES);
      }
    }
    return labels;
  }

  /** The squared distance from a point to a centre. */
  double error(float[] points, int point, int centre) {
    double sum = 0;
    for (int d = 0; d < width; d++) {
      double gap = (double) points[point * width + d] - centres[centre * width + d];
      sum += gap * gap;
    }
    return sum;
  }

  /** Leaves, for each point, each lane's least score and then the vector that had it. */
  private void score(float[] group, float[] scores) {
    for (int i = 0; i < 2 * GROUP; i++) {
      FloatVector.broadcast(FLOATS, i % 2 == 0 ? Float.MAX_VALUE : 0).intoArray(scores, i * LANES);
    }
    for (int at = 0, vector = 0; at < lanes.length; vector++) {
      FloatVector a = FloatVector.fromArray(FLOATS, lanes, at);
      FloatVector b = a;
      FloatVector c = a;
      FloatVector e = a;
      at += LANES;
      for (int d = 0; d < width; d++, at += LANES) {
        FloatVector centre = FloatVector.fromArray(FLOATS, lanes, at);
        a = centre.fma(FloatVector.broadcast(FLOATS, group[d]), a);
        b = centre.fma(FloatVector.broadcast(FLOATS, group[width + d]), b);
        c = centre.fma(FloatVector.broadcast(FLOATS, group[2 * width + d]), c);
        e = centre.fma(FloatVector.broadcast(FLOATS, group[3 * width + d]), e);
      }
      keep(a, vector, scores, 0);
      keep(b, vector, scores, 2 * LANES);
      keep(c, vector, scores, 4 * LANES);
      keep(e, vector, scores, 6 * LANES);
    }
  }

  private static void keep(FloatVector score, float vector, float[] scores, int at) {
    FloatVector least = FloatVector.fromArray(FLOATS, scores, at);
    VectorMask<Float> better = score.lt(least);
    least.blend(score, better).intoArray(scores, at);
    FloatVector.fromArray(FLOATS, scores, at + LANES)
        .blend(FloatVector.broadcast(FLOATS, vector), better)
        .intoArray(scores, at + LANES);
  }

  private static int best(float[] scores, int at) {
    int best = 0;
    float least = Float.MAX_VALUE;
    for (int lane = 0; lane < LANES; lane++) {
      int centre = ((int) scores[at + LANES + lane]) * LANES + lane;
      if (scores[at + lane] < least || (scores[at + lane] == least && centre < best)) {
        least = scores[at + lane];
        best = centre;
      }
    }
    return best;
  }

  /** A centre with no points stays. */
  private void average(float[] points, float[] weights, int[] labels) {
    double[] sums = new double[centres.length];
    double[] masses = new double[size];
    for (int i = 0; i < labels.length; i++) {
      masses[labels[i]] += weights[i];
      for (int d = 0; d < width; d++) {
        sums[labels[i] * width + d] += (double) weights[i] * points[i * width + d];
      }
    }
    for (int at = 0; at < centres.length; at++) {
      centres[at] = masses[at / width] > 0 ? (float) (sums[at] / masses[at / width]) : centres[at];
    }
    transpose();
  }

  private void transpose() {
    for (int k = 0; k < lanes.length / (width + 1); k++) {
      int at = k / LANES * LANES * (width + 1) + k % LANES;
      lanes[at] = k < size ? 0 : Float.POSITIVE_INFINITY;
      for (int d = 0; d < width && k < size; d++) {
        float value = centres[k * width + d];
        lanes[at] += value * value / 2;
        lanes[at + (d + 1) * LANES] = -value;
      }
    }
  }
}
