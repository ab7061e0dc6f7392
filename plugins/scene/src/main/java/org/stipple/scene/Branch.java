package org.stipple.scene;

import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/**
 * A node of a {@link KdTree}: a run of its sorted points, the box around them, and its two halves.
 */
record Branch(
    int from,
    int to,
    @Nullable Branch left,
    @Nullable Branch right,
    float lowX,
    float lowY,
    float lowZ,
    float highX,
    float highY,
    float highZ) {
  static final int LEAF = 32;

  private static final int PARALLEL_ROWS = 1 << 14;

  /** Sorts a run of the points, with its rows, and makes their tree. */
  static Branch build(float[][] p, int[] rows, int from, int to) {
    if (to - from <= LEAF) {
      Span x = Span.of(p[0], from, to);
      Span y = Span.of(p[1], from, to);
      Span z = Span.of(p[2], from, to);
      return new Branch(
          from, to, null, null, x.low(), y.low(), z.low(), x.high(), y.high(), z.high());
    }
    int[] starts = ZCells.sort(p, rows, from, to);
    // Points that share one cell of their own grid all lie in one place.
    return starts[1] == to
        ? pile(p, rows, from, to)
        : ofCells(p, rows, starts, 0, starts.length - 1);
  }

  private static Branch pile(float[][] p, int[] rows, int from, int to) {
    int middle = (from + to) >>> 1;
    return to - from <= LEAF
        ? build(p, rows, from, to)
        : join(pile(p, rows, from, middle), pile(p, rows, middle, to));
  }

  private static Branch ofCells(float[][] p, int[] rows, int[] starts, int first, int cells) {
    int from = starts[first];
    int to = starts[first + cells];
    int half = cells / 2;
    if (cells == 1 || to - from <= LEAF) {
      return build(p, rows, from, to);
    }
    if (starts[first + half] == from || starts[first + half] == to) {
      return ofCells(p, rows, starts, starts[first + half] == to ? first : first + half, half);
    }
    if (to - from < PARALLEL_ROWS) {
      return join(
          ofCells(p, rows, starts, first, half), ofCells(p, rows, starts, first + half, half));
    }
    ForkJoinTask<Branch> right =
        ForkJoinTask.adapt(() -> ofCells(p, rows, starts, first + half, half)).fork();
    return join(ofCells(p, rows, starts, first, half), right.join());
  }

  private static Branch join(Branch a, Branch b) {
    return new Branch(
        a.from,
        b.to,
        a,
        b,
        Math.min(a.lowX, b.lowX),
        Math.min(a.lowY, b.lowY),
        Math.min(a.lowZ, b.lowZ),
        Math.max(a.highX, b.highX),
        Math.max(a.highY, b.highY),
        Math.max(a.highZ, b.highZ));
  }

  int size() {
    return to - from;
  }

  float nearestSquared(float x, float y, float z) {
    return squared(gap(lowX - x, x - highX), gap(lowY - y, y - highY), gap(lowZ - z, z - highZ));
  }

  float nearestSquared(Branch other) {
    return squared(
        gap(lowX - other.highX, other.lowX - highX),
        gap(lowY - other.highY, other.lowY - highY),
        gap(lowZ - other.highZ, other.lowZ - highZ));
  }

  float farthestSquared(float x, float y, float z) {
    return squared(
        Math.max(x - lowX, highX - x),
        Math.max(y - lowY, highY - y),
        Math.max(z - lowZ, highZ - z));
  }

  static float squared(float x, float y, float z) {
    return x * x + y * y + z * z;
  }

  /** Whichever of two distances is positive, or 0, with no branch. */
  private static float gap(float below, float above) {
    return ((below + Math.abs(below)) + (above + Math.abs(above))) / 2;
  }
}
