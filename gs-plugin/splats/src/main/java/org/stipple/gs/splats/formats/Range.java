package org.stipple.gs.splats.formats;

import java.util.Arrays;
import java.util.BitSet;
import org.stipple.scene.Column;

/** The values from one limit to another, between which formats count steps. */
public record Range(double low, double high) {
  static final Range FINITE = new Range(-Float.MAX_VALUE, Float.MAX_VALUE);
  static final Range UNIT = new Range(0, 1);

  /** The value so many steps along. */
  public double at(int step, int steps) {
    return low + (high - low) * step / steps;
  }

  /** The step that is nearest to a value. */
  public int step(double value, int steps) {
    return Math.clamp((long) ((value - low) / (high - low) * steps + 0.5), 0, steps);
  }

  /** The rows in which any of the columns, as floats, has NaN or a value beyond the limits. */
  BitSet rowsOutside(Column... columns) {
    BitSet rows = new BitSet();
    Arrays.stream(columns).parallel().map(this::outside).forEachOrdered(rows::or);
    return rows;
  }

  private BitSet outside(Column column) {
    BitSet outside = new BitSet();
    for (int row = column.span().isWithin(low, high) ? column.size() : 0;
        row < column.size();
        row++) {
      float value = column.getFloat(row);
      if (!(value >= low && value <= high)) {
        outside.set(row);
      }
    }
    return outside;
  }
}
