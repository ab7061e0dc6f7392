package org.stipple.scene;

/**
 * The points near one leaf of a {@link KdTree}, side by side. The leaf's own points search these in
 * a plain loop, and so share one walk through the tree. For one thread.
 */
final class Vicinity {
  private final float[][] sorted;

  private final int most;
  private final float[] xs;
  private final float[] ys;
  private final float[] zs;
  private final int[] places;
  private final float[] distances;
  private final int[] close;
  private int size;

  /** Beyond {@code most} points, the tree is the faster way. */
  Vicinity(float[][] sorted, int most) {
    this.sorted = sorted;

    this.most = most;
    xs = new float[most + Branch.LEAF];
    ys = new float[xs.length];
    zs = new float[xs.length];
    places = new int[xs.length];
    distances = new float[xs.length];
    close = new int[xs.length];
  }

  /**
   * Takes every point within a squared distance of the leaf's box, or says that there are too many.
   */
  boolean gather(Branch root, Branch leaf, float squared) {
    size = 0;
    return collect(root, leaf, squared);
  }

  int countWithin(float x, float y, float z, float squared) {
    int count = 0;
    for (int i = 0; i < size; i++) {
      count += within(Branch.squared(xs[i] - x, ys[i] - y, zs[i] - z), squared);
    }
    return count;
  }

  /** Finds the nearest points, or says that too few lie within a squared distance. */
  boolean nearest(float x, float y, float z, float squared, Neighbours found) {
    int count = 0;
    for (int i = 0; i < size; i++) {
      float distance = Branch.squared(xs[i] - x, ys[i] - y, zs[i] - z);
      distances[count] = distance;
      close[count] = i;
      count += within(distance, squared);
    }
    if (count < found.capacity()) {
      return false;
    }
    found.clear();
    for (int i = 0; i < count; i++) {
      found.offer(places[close[i]], distances[i]);
    }
    return true;
  }

  private boolean collect(Branch node, Branch leaf, float squared) {
    if (node.nearestSquared(leaf) > squared) {
      return true;
    }
    if (node.left() != null && node.right() != null) {
      return collect(node.left(), leaf, squared) && collect(node.right(), leaf, squared);
    }
    take(node, leaf, squared);
    return size <= most;
  }

  private void take(Branch node, Branch leaf, float squared) {
    float[] x = sorted[0];
    float[] y = sorted[1];
    float[] z = sorted[2];
    int at = size;
    for (int i = node.from(); i < node.to(); i++) {
      xs[at] = x[i];
      ys[at] = y[i];
      zs[at] = z[i];
      places[at] = i;
      at += within(leaf.nearestSquared(x[i], y[i], z[i]), squared);
    }
    size = at;
  }

  /** 1 if a distance is no more than a limit, and else 0. A branch would be guessed wrongly. */
  private static int within(float distance, float limit) {
    return ~(Float.floatToRawIntBits(limit) - Float.floatToRawIntBits(distance)) >>> 31;
  }
}
