package org.stipple.gs.capture;

import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.joml.Vector2d;

/**
 * How a real lens bends rays. One formula holds COLMAP's and OpenCV's models: a projection, then a
 * ratio of polynomials in the squared radius, then tangential terms and a thin prism's.
 *
 * @param fov the one parameter of {@link Projection#FOV}, in radians
 * @param k1 the numerator's coefficients, up to {@code k4}
 * @param d1 the denominator's, up to {@code d3}
 */
public record Distortion(
    Projection projection,
    double fov,
    double k1,
    double k2,
    double k3,
    double k4,
    double d1,
    double d2,
    double d3,
    double p1,
    double p2,
    double s1,
    double s2) {
  /** A lens that bends nothing. */
  public static final Distortion NONE = of(Projection.PINHOLE, _ -> 0);

  /** How a ray's angle becomes a radius. */
  public enum Projection {
    PINHOLE,
    FISHEYE,
    FOV
  }

  /** Takes each coefficient by its name here, as 0 if the lens has none. */
  public static Distortion of(Projection projection, ToDoubleFunction<String> named) {
    // Adding zero makes a negative zero equal to the other.
    double[] v =
        Stream.of("fov k1 k2 k3 k4 d1 d2 d3 p1 p2 s1 s2".split(" "))
            .mapToDouble(name -> named.applyAsDouble(name) + 0.0)
            .toArray();
    return new Distortion(
        projection, v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8], v[9], v[10], v[11]);
  }

  /** Moves a ray, as its x and y at a depth of 1, to where the photo shows it. */
  public Vector2d bend(Vector2d ray) {
    double radius = projection == Projection.PINHOLE ? 0 : ray.length();
    if (radius > 1e-9 && projection == Projection.FISHEYE) {
      ray.mul(StrictMath.atan(radius) / radius);
    } else if (radius > 1e-9 && fov != 0) {
      ray.mul(StrictMath.atan(2 * radius * StrictMath.tan(fov / 2)) / (radius * fov));
    }
    double x = ray.x;
    double y = ray.y;
    double r2 = x * x + y * y;
    double scale =
        (1 + r2 * (k1 + r2 * (k2 + r2 * (k3 + r2 * k4)))) / (1 + r2 * (d1 + r2 * (d2 + r2 * d3)));
    return ray.set(
        x * scale + 2 * p1 * x * y + p2 * (r2 + 2 * x * x) + s1 * r2,
        y * scale + 2 * p2 * x * y + p1 * (r2 + 2 * y * y) + s2 * r2);
  }
}
