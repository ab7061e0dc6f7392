package org.stipple.scene;

import org.joml.Vector3d;

/**
 * The result of a {@link KdTree} search, nearest first. One thread reuses it from search to search.
 */
public final class Neighbours {
  private final int[] places;
  private final float[] squared;
  private int size;

  /** Those of the tree that was searched. A place is an index into them. */
  private float[][] sorted = {};

  private int[] rows = {};

  public Neighbours(int capacity) {
    places = new int[capacity];
    squared = new float[capacity];
  }

  public int size() {
    return size;
  }

  public int row(int rank) {
    return rows[places[rank]];
  }

  /** A coordinate, from the tree's own copy, in which neighbours lie side by side in memory. */
  public float along(int axis, int rank) {
    return sorted[axis][places[rank]];
  }

  public Vector3d position(int rank) {
    return new Vector3d(along(0, rank), along(1, rank), along(2, rank));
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

  @SuppressWarnings("ReferenceEquality") // One tree's own array.
  void belongTo(float[][] treePositions, int[] treeRows) {
    // Storing a reference marks a card of the heap, which threads would then fight over.
    if (sorted != treePositions) {
      sorted = treePositions;
      rows = treeRows;
    }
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
    return places.length;
  }

  /** Takes a point if it is among the nearest so far. */
  void offer(int place, float squaredDistance) {
    if (squaredDistance < bound()) {
      add(place, squaredDistance);
    }
  }

  private void add(int place, float squaredDistance) {
    size = Math.min(size + 1, places.length);
    int at = size - 1;
    for (; at > 0 && squared[at - 1] > squaredDistance; at--) {
      places[at] = places[at - 1];
      squared[at] = squared[at - 1];
    }
    places[at] = place;
    squared[at] = squaredDistance;
  }
}
