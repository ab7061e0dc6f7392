package org.stipple.scene;

import java.util.stream.IntStream;

/**
 * Steps of the golden ratio, which scatter evenly however many are taken. Even steps can fall in
 * with the rows of a picture.
 */
public final class Golden {
  private static final double STEP = 0.6180339887498949;

  private Golden() {}

  /** Where so many steps end, in 0..1. */
  public static double fraction(int steps) {
    return steps * STEP - Math.floor(steps * STEP);
  }

  /** The same, as one of so many places. */
  public static int place(int steps, int places) {
    return (int) (fraction(steps) * places);
  }

  /** All of so many places, or if they are more than {@code most}, that many of them. */
  public static IntStream sample(int places, int most) {
    return places <= most
        ? IntStream.range(0, places)
        : IntStream.range(0, most).map(i -> place(i, places));
  }
}
