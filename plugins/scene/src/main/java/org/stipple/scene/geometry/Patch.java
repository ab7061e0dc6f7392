package org.stipple.scene.geometry;

import org.joml.Matrix3d;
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
  static Patch of(float[][] p, Neighbours near) {
    Vector3d centre = new Vector3d();
    for (int rank = 0; rank < near.size(); rank++) {
      centre.add(p[0][near.row(rank)], p[1][near.row(rank)], p[2][near.row(rank)]);
    }
    centre.div(near.size());
    Matrix3d c = new Matrix3d().zero();
    for (int rank = 0; rank < near.size(); rank++) {
      double x = p[0][near.row(rank)] - centre.x;
      double y = p[1][near.row(rank)] - centre.y;
      double z = p[2][near.row(rank)] - centre.z;
      c.set(
          c.m00 + x * x,
          c.m01 + x * y,
          c.m02 + x * z,
          c.m10 + x * y,
          c.m11 + y * y,
          c.m12 + y * z,
          c.m20 + x * z,
          c.m21 + y * z,
          c.m22 + z * z);
    }
    return of(centre, c.scale(1.0 / near.size()));
  }

  /**
   * The axes of a covariance, by the closed form: millions are needed, and a general solver takes
   * ten times as long.
   */
  public static Patch of(Vector3dc centre, Matrix3dc c) {
    double mean = (c.m00() + c.m11() + c.m22()) / 3;
    Matrix3d b = less(c, mean);
    double spread =
        Math.sqrt(
            (b.m00 * b.m00
                    + b.m11 * b.m11
                    + b.m22 * b.m22
                    + 2 * (b.m01 * b.m01 + b.m02 * b.m02 + b.m12 * b.m12))
                / 6);
    if (!(spread > 1e-12 * mean)) {
      return new Patch(centre, new Vector3d(0, 0, 1), new Vector3d(1, 0, 0), new Vector3d(mean));
    }
    b.scale(1 / spread);
    double angle = Math.acos(Math.clamp(b.determinant() / 2, -1, 1)) / 3;
    double most = 2 * Math.cos(angle);
    double least = 2 * Math.cos(angle + 2 * Math.PI / 3);
    // Of two equal values neither has a direction of its own, so the one that stands apart comes
    // first.
    boolean flat = most + least <= 0;
    Vector3d first = nullDirection(less(b, flat ? least : most));
    Vector3d second = nullDirection(less(b, flat ? most : least));
    second.fma(-second.dot(first), first);
    second = second.lengthSquared() > 0.5 ? second.normalize() : across(first);
    return new Patch(
        centre,
        flat ? first : second,
        flat ? second : first,
        new Vector3d(most, -most - least, least)
            .mul(spread)
            .add(mean, mean, mean)
            .max(new Vector3d()));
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

  private static Matrix3d less(Matrix3dc m, double diagonal) {
    return new Matrix3d(m).m00(m.m00() - diagonal).m11(m.m11() - diagonal).m22(m.m22() - diagonal);
  }

  /** The longest cross product of two columns; zero if none is long enough to trust. */
  private static Vector3d nullDirection(Matrix3d m) {
    Vector3d best = new Vector3d();
    for (int k = 0; k < 3; k++) {
      Vector3d cross =
          m.getColumn(k, new Vector3d()).cross(m.getColumn((k + 1) % 3, new Vector3d()));
      best = cross.lengthSquared() > best.lengthSquared() ? cross : best;
    }
    return best.lengthSquared() > 1e-16 ? best.normalize() : best.zero();
  }
}
