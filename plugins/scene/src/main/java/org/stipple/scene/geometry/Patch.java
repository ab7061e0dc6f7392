package org.stipple.scene.geometry;

import org.joml.Matrix3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Neighbours;

/**
 * How a few points are spread.
 *
 * @param normal the unit direction in which they spread least
 * @param major the one in which they spread most
 * @param variances along the major direction, the one between, and the normal
 */
public record Patch(Vector3dc centre, Vector3dc normal, Vector3dc major, Vector3dc variances) {
  /** The shape of some neighbours. */
  public static Patch of(Neighbours near) {
    // Sums are taken about the first, so that they lose no digits far from the origin.
    Vector3d first = near.position(0);
    double x = 0;
    double y = 0;
    double z = 0;
    double xx = 0;
    double xy = 0;
    double xz = 0;
    double yy = 0;
    double yz = 0;
    double zz = 0;
    for (int rank = 1; rank < near.size(); rank++) {
      double dx = near.along(0, rank) - first.x;
      double dy = near.along(1, rank) - first.y;
      double dz = near.along(2, rank) - first.z;
      x += dx;
      y += dy;
      z += dz;
      xx += dx * dx;
      xy += dx * dy;
      xz += dx * dz;
      yy += dy * dy;
      yz += dy * dz;
      zz += dz * dz;
    }
    double share = 1.0 / near.size();
    x *= share;
    y *= share;
    z *= share;
    return of(
        first.add(x, y, z),
        new Symmetric(
            xx * share - x * x,
            yy * share - y * y,
            zz * share - z * z,
            xy * share - x * y,
            xz * share - x * z,
            yz * share - y * z));
  }

  /** The axes of a covariance. */
  public static Patch of(Vector3dc centre, Matrix3dc c) {
    return of(centre, new Symmetric(c.m00(), c.m11(), c.m22(), c.m01(), c.m02(), c.m12()));
  }

  /** By the closed form: millions are needed, and a general solver takes ten times as long. */
  private static Patch of(Vector3dc centre, Symmetric c) {
    double mean = (c.xx + c.yy + c.zz) / 3;
    double spread = Math.sqrt(c.less(mean).squares() / 6);
    if (!(spread > 1e-12 * mean)) {
      return new Patch(centre, new Vector3d(0, 0, 1), new Vector3d(1, 0, 0), new Vector3d(mean));
    }
    Symmetric b = c.less(mean).times(1 / spread);
    double most = 2 * Math.cos(Math.acos(Math.clamp(b.determinant() / 2, -1, 1)) / 3);
    double least = (-most - Math.sqrt(Math.max(0, 12 - 3 * most * most))) / 2;
    // Two equal values have no directions of their own, so the one that stands apart comes first.
    boolean flat = most + least <= 0;
    Vector3d first = b.less(flat ? least : most).nullDirection();
    Vector3d second = b.less(flat ? most : least).nullDirection();
    double shared = second.dot(first);
    second.sub(shared * first.x, shared * first.y, shared * first.z);
    second = second.lengthSquared() > 0.5 ? second.normalize() : across(first);
    return new Patch(
        centre,
        flat ? first : second,
        flat ? second : first,
        new Vector3d(
            Math.max(0, mean + spread * most),
            Math.max(0, mean - spread * (most + least)),
            Math.max(0, mean + spread * least)));
  }

  /** 0 on a plane, and a third where they fill a ball. */
  public double curvature() {
    double total = variances.x() + variances.y() + variances.z();
    return total > 0 ? variances.z() / total : 0;
  }

  /** How far a place is from their plane. */
  public double distance(Vector3dc place) {
    return Math.abs(place.sub(centre, new Vector3d()).dot(normal));
  }

  /** Some unit vector at right angles to another. */
  public static Vector3d across(Vector3dc unit) {
    return new Vector3d().setComponent(unit.minComponent(), 1).cross(unit).normalize();
  }

  /** A symmetric matrix, small enough for the compiler to keep in registers. */
  private record Symmetric(double xx, double yy, double zz, double xy, double xz, double yz) {
    Symmetric less(double diagonal) {
      return new Symmetric(xx - diagonal, yy - diagonal, zz - diagonal, xy, xz, yz);
    }

    Symmetric times(double k) {
      return new Symmetric(k * xx, k * yy, k * zz, k * xy, k * xz, k * yz);
    }

    double squares() {
      return xx * xx + yy * yy + zz * zz + 2 * (xy * xy + xz * xz + yz * yz);
    }

    double determinant() {
      return xx * (yy * zz - yz * yz) + xy * (yz * xz - xy * zz) + xz * (xy * yz - yy * xz);
    }

    /** The longest column of the adjugate; zero if none is long enough to trust. */
    Vector3d nullDirection() {
      double a = yy * zz - yz * yz;
      double b = xx * zz - xz * xz;
      double c = xx * yy - xy * xy;
      double ab = xz * yz - xy * zz;
      double ac = xy * yz - xz * yy;
      double bc = xy * xz - xx * yz;
      Vector3d best = new Vector3d(ac, bc, c);
      if (Math.abs(a) >= Math.abs(b) && Math.abs(a) > Math.abs(c)) {
        best.set(a, ab, ac);
      } else if (Math.abs(b) > Math.abs(c)) {
        best.set(ab, b, bc);
      }
      return best.lengthSquared() > 1e-16 ? best.normalize() : best.zero();
    }
  }
}
