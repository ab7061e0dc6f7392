package org.stipple.scene;

import java.util.Arrays;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.IntStream;

/**
 * Neighbour search among points with finite positions. Once built, any number of threads may query
 * it.
 */
public final class KdTree {
  private static final int LEAF = 24;
  private static final int PARALLEL_ROWS = 1 << 14;

  /**
   * The positions in the tree's order, in which node n's children are 2n and 2n + 1 and halve its
   * range.
   */
  private final float[][] sorted;

  private final int[] rows;

  /** The least and the greatest x, y and z under each node. */
  private final float[] boxes;

  /** The positions go {@code [axis][row]}, and are not changed. */
  public KdTree(float[][] positions) {
    sorted = Arrays.stream(positions).map(float[]::clone).toArray(float[][]::new);
    rows = IntStream.range(0, sorted[0].length).toArray();
    boxes = new float[6 * 4 * Integer.highestOneBit(rows.length / LEAF + 1)];
    build(1, 0, rows.length);
  }

  /**
   * Every row, ordered so that those near in the list are near in space. Queries run fastest in
   * this order.
   */
  public int[] order() {
    return rows.clone();
  }

  /** How many points lie within a distance of a place. */
  public int countWithin(float x, float y, float z, float radius) {
    return count(1, 0, rows.length, x, y, z, radius * radius);
  }

  /** Finds as many of the points nearest to a place as {@code found} holds. */
  public void nearest(float x, float y, float z, Neighbours found) {
    found.clear();
    search(1, 0, rows.length, x, y, z, found);
  }

  private void build(int node, int from, int to) {
    int widest = 0;
    for (int axis = 0; axis < 3; axis++) {
      float[] values = sorted[axis];
      float low = Float.POSITIVE_INFINITY;
      float high = Float.NEGATIVE_INFINITY;
      for (int i = from; i < to; i++) {
        low = Math.min(low, values[i]);
        high = Math.max(high, values[i]);
      }
      boxes[6 * node + axis] = low;
      boxes[6 * node + 3 + axis] = high;
      widest = high - low > boxes[6 * node + 3 + widest] - boxes[6 * node + widest] ? axis : widest;
    }
    if (to - from <= LEAF) {
      return;
    }
    int middle = (from + to) >>> 1;
    select(sorted[widest], from, to - 1, middle);
    if (to - from < PARALLEL_ROWS) {
      build(2 * node, from, middle);
      build(2 * node + 1, middle, to);
    } else {
      ForkJoinTask.invokeAll(
          ForkJoinTask.adapt(() -> build(2 * node, from, middle)),
          ForkJoinTask.adapt(() -> build(2 * node + 1, middle, to)));
    }
  }

  /** Hoare's selection: afterwards no key before {@code k} is greater than any from it on. */
  private void select(float[] keys, int first, int last, int k) {
    while (first < last) {
      float pivot = keys[first + (int) ((last - first) * 0.381966)];
      int i = first;
      int j = last;
      while (i <= j) {
        while (keys[i] < pivot) {
          i++;
        }
        while (keys[j] > pivot) {
          j--;
        }
        if (i <= j) {
          swap(i++, j--);
        }
      }
      first = j < k ? i : first;
      last = k < i ? j : last;
    }
  }

  private void swap(int i, int j) {
    for (float[] values : sorted) {
      float value = values[i];
      values[i] = values[j];
      values[j] = value;
    }
    int row = rows[i];
    rows[i] = rows[j];
    rows[j] = row;
  }

  private int count(int node, int from, int to, float x, float y, float z, float squared) {
    if (nearestSquared(node, x, y, z) > squared) {
      return 0;
    }
    if (to - from <= LEAF) {
      int count = 0;
      for (int i = from; i < to; i++) {
        count += squaredTo(i, x, y, z) <= squared ? 1 : 0;
      }
      return count;
    }
    if (farthestSquared(node, x, y, z) <= squared) {
      return to - from;
    }
    int middle = (from + to) >>> 1;
    return count(2 * node, from, middle, x, y, z, squared)
        + count(2 * node + 1, middle, to, x, y, z, squared);
  }

  private void search(int node, int from, int to, float x, float y, float z, Neighbours found) {
    if (to - from <= LEAF) {
      for (int i = from; i < to; i++) {
        float squared = squaredTo(i, x, y, z);
        if (squared < found.bound()) {
          found.add(rows[i], squared);
        }
      }
      return;
    }
    int middle = (from + to) >>> 1;
    float left = nearestSquared(2 * node, x, y, z);
    float right = nearestSquared(2 * node + 1, x, y, z);
    if (right < left && right < found.bound()) {
      search(2 * node + 1, middle, to, x, y, z, found);
    }
    if (left < found.bound()) {
      search(2 * node, from, middle, x, y, z, found);
    }
    if (right >= left && right < found.bound()) {
      search(2 * node + 1, middle, to, x, y, z, found);
    }
  }

  private float squaredTo(int i, float x, float y, float z) {
    return squared(sorted[0][i] - x, sorted[1][i] - y, sorted[2][i] - z);
  }

  private float nearestSquared(int node, float x, float y, float z) {
    return squared(gap(6 * node, x), gap(6 * node + 1, y), gap(6 * node + 2, z));
  }

  private float farthestSquared(int node, float x, float y, float z) {
    return squared(span(6 * node, x), span(6 * node + 1, y), span(6 * node + 2, z));
  }

  /**
   * The distance to a box's range on one axis, with no branch: {@code (d + |d|) / 2} is {@code
   * max(d, 0)}.
   */
  private float gap(int at, float value) {
    float below = boxes[at] - value;
    float above = value - boxes[at + 3];
    return ((below + Math.abs(below)) + (above + Math.abs(above))) / 2;
  }

  private float span(int at, float value) {
    return Math.max(value - boxes[at], boxes[at + 3] - value);
  }

  private static float squared(float x, float y, float z) {
    return x * x + y * y + z * z;
  }
}
