package org.stipple.scene;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Neighbour search among points with finite positions. Once built, any number of threads may query
 * it.
 */
public final class KdTree {
  /**
   * Work on one row, with its nearest rows. The first of those is itself, or lies in the same
   * place.
   */
  public interface Visit {
    void at(int row, Neighbours near);
  }

  /**
   * A point's neighbours are first sought this far, squared, against those of the points before it.
   */
  private static final float SLACK = 1.8f;

  private final float[][] sorted;
  private final int[] rows;
  private final Branch root;

  /** The positions go {@code [axis][row]}, and are not changed. */
  public KdTree(float[][] positions) {
    this(positions[0].clone(), positions[1].clone(), positions[2].clone());
  }

  public KdTree(PointLayer layer) {
    this(PointLayer.XYZ.stream().map(layer.table()::column).toList());
  }

  public KdTree(List<Column> xyz) {
    this(xyz.get(0).toFloats(), xyz.get(1).toFloats(), xyz.get(2).toFloats());
  }

  private KdTree(float[] x, float[] y, float[] z) {
    sorted = new float[][] {x, y, z};
    rows = new int[x.length];
    Arrays.setAll(rows, row -> row);
    root = Branch.build(sorted, rows, 0, rows.length);
  }

  /**
   * Every row, ordered so that those near in the list are near in space. Queries run fastest in
   * this order.
   */
  public int[] order() {
    return rows.clone();
  }

  /** Finds as many of the points nearest to a place as {@code found} holds. */
  public void nearest(float x, float y, float z, Neighbours found) {
    found.belongTo(sorted, rows);
    found.clear();
    search(root, x, y, z, found);
  }

  /** Visits the rows that pass a test, on several threads. */
  public void forEach(
      IntPredicate wanted, int neighbours, String activity, Progress progress, Visit visit) {
    Parallel.forBlocks(
        rows.length,
        activity,
        progress,
        (from, to) -> {
          Neighbours near = new Neighbours(neighbours);
          near.belongTo(sorted, rows);
          Vicinity vicinity = new Vicinity(sorted, 256 + 16 * neighbours);
          float usual = 0;
          for (Branch leaf : leaves(root, from, to, new ArrayList<>())) {
            usual = visit(leaf, usual, vicinity, near, wanted, visit);
          }
        });
  }

  /** How many points lie within each row's own radius of it, itself included. */
  public int[] countWithin(float[] radii, String activity, Progress progress) {
    int[] counts = new int[rows.length];
    Parallel.forBlocks(
        rows.length,
        activity,
        progress,
        (from, to) -> {
          Vicinity vicinity = new Vicinity(sorted, 2048);
          for (Branch leaf : leaves(root, from, to, new ArrayList<>())) {
            count(leaf, radii, vicinity, counts);
          }
        });
    return counts;
  }

  /** Adds the leaves that start in a range. */
  private static List<Branch> leaves(Branch node, int from, int to, List<Branch> found) {
    if (node.left() == null || node.right() == null) {
      if (node.from() >= from && node.from() < to) {
        found.add(node);
      }
    } else if (node.from() < to && node.to() > from) {
      leaves(node.right(), from, to, leaves(node.left(), from, to, found));
    }
    return found;
  }

  /** Takes and returns the squared distance at which the farthest neighbour has lately been. */
  private float visit(
      Branch leaf,
      float usual,
      Vicinity vicinity,
      Neighbours near,
      IntPredicate wanted,
      Visit visit) {
    float reach = SLACK * usual;
    boolean gathered = false;
    float sum = 0;
    int visited = 0;
    for (int i = leaf.from(); i < leaf.to(); i++) {
      if (wanted.test(rows[i])) {
        if (visited++ == 0) {
          gathered = vicinity.gather(root, leaf, reach);
        }
        if (!gathered || !vicinity.nearest(sorted[0][i], sorted[1][i], sorted[2][i], reach, near)) {
          nearest(sorted[0][i], sorted[1][i], sorted[2][i], near);
        }
        // A stray's distance must not widen the search for the others much.
        sum += gathered && reach > 0 ? Math.min(near.bound(), 2 * reach) : near.bound();
        visit.at(rows[i], near);
      }
    }
    return visited == 0 ? usual : sum / visited;
  }

  private void count(Branch leaf, float[] radii, Vicinity vicinity, int[] counts) {
    float reach = 0;
    for (int i = leaf.from(); i < leaf.to(); i++) {
      reach = Math.max(reach, radii[rows[i]]);
    }
    boolean gathered = vicinity.gather(root, leaf, reach * reach);
    for (int i = leaf.from(); i < leaf.to(); i++) {
      float squared = radii[rows[i]] * radii[rows[i]];
      counts[rows[i]] =
          gathered
              ? vicinity.countWithin(sorted[0][i], sorted[1][i], sorted[2][i], squared)
              : count(root, sorted[0][i], sorted[1][i], sorted[2][i], squared);
    }
  }

  private int count(Branch node, float x, float y, float z, float squared) {
    if (node.nearestSquared(x, y, z) > squared) {
      return 0;
    }
    if (node.farthestSquared(x, y, z) <= squared) {
      return node.size();
    }
    if (node.left() != null && node.right() != null) {
      return count(node.left(), x, y, z, squared) + count(node.right(), x, y, z, squared);
    }
    int count = 0;
    for (int i = node.from(); i < node.to(); i++) {
      count += squaredTo(i, x, y, z) <= squared ? 1 : 0;
    }
    return count;
  }

  private void search(Branch node, float x, float y, float z, Neighbours found) {
    if (node.left() == null || node.right() == null) {
      for (int i = node.from(); i < node.to(); i++) {
        found.offer(i, squaredTo(i, x, y, z));
      }
      return;
    }
    float left = node.left().nearestSquared(x, y, z);
    float right = node.right().nearestSquared(x, y, z);
    if (Math.min(left, right) < found.bound()) {
      search(right < left ? node.right() : node.left(), x, y, z, found);
      if (Math.max(left, right) < found.bound()) {
        search(right < left ? node.left() : node.right(), x, y, z, found);
      }
    }
  }

  private float squaredTo(int i, float x, float y, float z) {
    return Branch.squared(sorted[0][i] - x, sorted[1][i] - y, sorted[2][i] - z);
  }
}
