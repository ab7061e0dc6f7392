package org.stipple.gs.splats.formats;

import org.stipple.scene.Column;

/**
 * A unit quaternion without its largest component, which is made positive. The top two bits of an
 * int say which that is, and three fields of 10 bits hold the others in order, the first highest.
 * Each counts steps from -sqrt(1/2) to sqrt(1/2). Formats differ in the number of steps, and in
 * whether w is first or last.
 */
public final class SmallestThree {
  private static final double REACH = Math.sqrt(0.5);

  private SmallestThree() {}

  /**
   * Packs a row of four columns, of any length. All zeros become the first unit quaternion, which
   * leaves an ellipsoid as it is in either order.
   */
  public static int pack(Column[] components, int row, int steps) {
    int largest = 0;
    double top = 0;
    for (int k = 0; k < 4; k++) {
      double value = components[k].get(row);
      if (Math.abs(value) > Math.abs(top)) {
        largest = k;
        top = value;
      }
    }
    double factor = top == 0 ? 0 : Math.copySign(REACH / length(components, row), top);
    int packed = largest;
    for (int k = 0; k < 4; k++) {
      if (k != largest) {
        double share = components[k].get(row) * factor + 0.5;
        packed = packed << 10 | Math.clamp(Math.round(share * steps), 0, steps);
      }
    }
    return packed;
  }

  /** That of the quaternion in a row. */
  public static double length(Column[] components, int row) {
    double squares = 0;
    for (Column component : components) {
      double value = component.get(row);
      squares += value * value;
    }
    return Math.sqrt(squares);
  }

  /** One of the three fields, counted from the first. */
  public static int field(int packed, int index) {
    return packed >>> (20 - 10 * index) & 1023;
  }

  /** The int that has these fields. */
  public static int of(int largest, int first, int second, int third) {
    return largest << 30 | first << 20 | second << 10 | third;
  }

  public static void unpack(int packed, int steps, Column.Builder[] components, int row) {
    int largest = packed >>> 30;
    double squares = 0;
    for (int index = 0; index < 3; index++) {
      double value = (2 * field(packed, index) - steps) * REACH / steps;
      components[index < largest ? index : index + 1].set(row, value);
      squares += value * value;
    }
    components[largest].set(row, Math.sqrt(Math.max(0, 1 - squares)));
  }
}
