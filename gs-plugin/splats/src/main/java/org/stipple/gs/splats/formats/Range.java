package org.stipple.gs.splats.formats;

import java.util.Arrays;
import java.util.BitSet;
import org.stipple.scene.Column;
import org.stipple.scene.Parallel;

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
    float[] values = new float[Parallel.BLOCK];
    for (int first = 0, rows; first < column.size(); first += rows) {
      rows = Math.min(values.length, column.size() - first);
      column.copyTo(first, rows, values);
      for (int i = holdsAll(values, rows) ? rows : 0; i < rows; i++) {
        if (!(values[i] >= low && values[i] <= high)) {
          outside.set(first + i);
        }
      }
    }
    return outside;
  }

  /** Has no branch, so that it is vectorised. A NaN spreads to both ends. */
  private boolean holdsAll(float[] values, int count) {
    float least = values[0];
    float most = values[0];
    for (int i = 0; i < count; i++) {
      least = Math.min(least, values[i]);
      most = Math.max(most, values[i]);
    }
    return least >= low && most <= high;
  }
}
