package org.stipple.gs.bayes;

import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.stipple.scene.Column;
import org.stipple.scene.Item;
import org.stipple.scene.Table;

/**
 * A layer's rows from the least certain on. Those that are hidden, overruled or have no class are
 * passed over.
 */
public final class Doubts {
  /** The place before the first. */
  public static final long START = -1;

  private Doubts() {}

  /** The place that comes after another, or before it. */
  public static OptionalLong step(Item item, long from, boolean forward) {
    Table table = item.points().table();
    Column posterior = table.column(Classifier.POSTERIOR);
    LongStream places =
        item.hidden().plus(Overrule.rows(table)).complement(table.rows()).stream()
            .filter(row -> posterior.get(row) > 0)
            .mapToLong(row -> ((long) Float.floatToIntBits(posterior.getFloat(row)) << 32) | row);
    return forward
        ? places.filter(place -> place > from).min()
        : places.filter(place -> place < from).max();
  }

  public static int row(long place) {
    return (int) place;
  }
}
