package org.stipple.scene;

/**
 * The result of a {@link KdTree} search, nearest first. One thread reuses it from search to search.
 */
public final class Neighbours {
  private final int[] rows;
  private final float[] squared;
  private int size;

  public Neighbours(int capacity) {
    rows = new int[capacity];
    squared = new float[capacity];
  }

  public int size() {
    return size;
  }

  public int row(int rank) {
    return rows[rank];
  }

  public float squaredDistance(int rank) {
    return squared[rank];
  }

  /**
   * The root mean square distance of all but the nearest, which is the point that was searched
   * from.
   */
  public float spacing() {
    float sum = 0;
    for (int rank = 1; rank < size; rank++) {
      sum += squared[rank];
    }
    return (float) Math.sqrt(sum / Math.max(1, size - 1));
  }

  void clear() {
    size = 0;
    squared[squared.length - 1] = Float.POSITIVE_INFINITY;
  }

  /** A point must be nearer than this, squared, to get in. */
  float bound() {
    return squared[squared.length - 1];
  }

  int capacity() {
    return rows.length;
  }

  /** Takes a point if it is among the nearest so far. */
  void offer(int row, float squaredDistance) {
    if (squaredDistance < bound()) {
      add(row, squaredDistance);
    }
  }

  private void add(int row, float squaredDistance) {
    size = Math.min(size + 1, rows.length);
    int at = size - 1;
    for (; at > 0 && squared[at - 1] > squaredDistance; at--) {
      rows[at] = rows[at - 1];
      squared[at] = squared[at - 1];
    }
    rows[at] = row;
    squared[at] = squaredDistance;
  }
}
