package org.stipple.scene.select;

import org.stipple.scene.Column;
import org.stipple.scene.Item;
import org.stipple.scene.Percentiles;

/**
 * How a column's values are spread, in even bins. The first and the last also hold what lies beyond
 * them.
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is passed on, never compared.
public record Histogram(double low, double high, int[] all, int[] selected) {
  private static final int BINS = 96;

  /** Of the rows that are not hidden. Whole numbers in a small range get a bin each. */
  public static Histogram of(Item item, String name) {
    Column column = item.points().table().column(name);
    double low = Percentiles.of(column.size(), column::get, 0.001);
    double high = Percentiles.of(column.size(), column::get, 0.999);
    boolean whole = column.type().isInteger() && high - low < 256;
    double margin = whole || !(high > low) ? 0.5 : 0;
    int bins = whole ? (int) (high - low) + 1 : BINS;
    Histogram histogram = new Histogram(low - margin, high + margin, new int[bins], new int[bins]);
    for (int row = 0; row < column.size(); row++) {
      double value = column.get(row);
      if (!Double.isNaN(value) && !item.hidden().has(row)) {
        int bin =
            (int)
                Math.clamp(
                    (value - histogram.low) / (histogram.high - histogram.low) * bins, 0, bins - 1);
        histogram.all[bin]++;
        histogram.selected[bin] += item.selected().has(row) ? 1 : 0;
      }
    }
    return histogram;
  }
}
