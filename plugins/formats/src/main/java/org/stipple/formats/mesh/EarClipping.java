package org.stipple.formats.mesh;

import java.io.IOException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Cuts one polygon, which may be concave, into triangles that keep its winding. */
final class EarClipping {
  /** Takes three of the polygon's corners, counted from 0. */
  interface Triangles {
    void add(int a, int b, int c) throws IOException;
  }

  private final double[] x;
  private final double[] y;
  private long tests;

  /** Projects along the axis nearest to the normal, so that the polygon runs anticlockwise. */
  EarClipping(int corners, IntFunction<Vector3d> position) {
    Vector3d first = position.apply(0);
    Vector3d[] points = new Vector3d[corners];
    Vector3d normal = new Vector3d();
    Vector3d area = new Vector3d();
    for (int k = 0; k < corners; k++) {
      points[k] = position.apply(k).sub(first);
      normal.add(points[Math.max(0, k - 1)].cross(points[k], area));
    }
    int axis = normal.maxComponent();
    x = new double[corners];
    y = new double[corners];
    for (int k = 0; k < corners; k++) {
      x[k] = points[k].get((axis + 1) % 3);
      y[k] = points[k].get((axis + 2) % 3) * Math.signum(normal.get(axis));
    }
  }

  /**
   * Always gives two triangles fewer than there are corners. Returns how many of the allowed tests
   * are left, which is negative if it ran out and made a fan of the rest.
   */
  long cut(Triangles triangles, long allowed) throws IOException {
    if (isFan()) {
      for (int k = 2; k < x.length; k++) {
        triangles.add(0, k - 1, k);
      }
      return allowed;
    }
    int[] next = IntStream.range(0, x.length).map(k -> (k + 1) % x.length).toArray();
    int before = 0;
    for (int left = x.length, misses = 0; left > 2; ) {
      int tip = next[before];
      // An outline that crosses itself may have no ear.
      if (left == 3 || misses >= left || tests > allowed || isEar(before, tip, next)) {
        triangles.add(before, tip, next[tip]);
        next[before] = next[tip];
        left--;
        misses = 0;
      } else {
        before = tip;
        misses++;
      }
    }
    return allowed - tests;
  }

  /** Whether the first corner sees all others, as it does in any convex polygon. */
  private boolean isFan() {
    for (int k = 2; k < x.length; k++) {
      if (turn(0, k - 1, k) < 0) {
        return false;
      }
    }
    return true;
  }

  private boolean isEar(int a, int b, int[] next) {
    int c = next[b];
    tests++;
    if (turn(a, b, c) < 0) {
      return false;
    }
    for (int k = next[c]; k != a; k = next[k]) {
      tests++;
      // The bridge to a hole visits its ends twice.
      if (turn(a, b, k) >= 0
          && turn(b, c, k) >= 0
          && turn(c, a, k) >= 0
          && !(coincide(k, a) || coincide(k, b) || coincide(k, c))) {
        return false;
      }
    }
    return true;
  }

  private boolean coincide(int a, int b) {
    return x[a] == x[b] && y[a] == y[b];
  }

  private double turn(int a, int b, int c) {
    return (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]);
  }
}
