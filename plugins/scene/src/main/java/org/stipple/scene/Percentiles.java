package org.stipple.scene;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Order statistics, which one wild value cannot move. */
public final class Percentiles {
  private static final int MAX_SAMPLES = 1 << 16;

  private Percentiles() {}

  /**
   * The value that a fraction of the finite values lie under, or NaN if there are none. Of many
   * values, a fixed, well-scattered sample stands for all.
   */
  public static double of(int count, IntToDoubleFunction value, double fraction) {
    double[] sorted =
        Golden.sample(count, MAX_SAMPLES).mapToDouble(value).filter(Double::isFinite).toArray();
    Arrays.sort(sorted);
    return sorted.length == 0
        ? Double.NaN
        : sorted[(int) Math.round(fraction * (sorted.length - 1))];
  }

  public static double of(float[] values, double fraction) {
    return of(values.length, i -> values[i], fraction);
  }

  /**
   * How many of so many rows pass a test. Of many rows, it is right to about a hundredth of all.
   */
  public static double passing(int count, IntPredicate test) {
    int samples = count <= MAX_SAMPLES ? count : MAX_SAMPLES / 8;
    return (double) Golden.sample(count, samples).filter(test).count()
        * count
        / Math.max(1, samples);
  }

  /** The median along each axis, of which there must be a point. */
  public static Vector3d median(List<Vector3d> points) {
    return corner(points, 0.5);
  }

  /** The place that a fraction of the points lie under, along each axis by itself. */
  public static Vector3d corner(List<Vector3d> points, double fraction) {
    return new Vector3d(
        IntStream.range(0, 3)
            .mapToDouble(axis -> of(points.size(), i -> points.get(i).get(axis), fraction))
            .toArray());
  }
}
