package org.stipple.scene.select;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.stipple.scene.Item;
import org.stipple.scene.Neighbours;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.geometry.Neighbourhood;

/** Selections that follow the gaps between rows. Hidden rows join nothing. */
public final class Growth {
  private static final int NEIGHBOURS = 17;

  /** Two rows are joined if they are at most this many of the usual gaps apart. */
  private static final float REACH = 3;

  private Growth() {}

  /** Adds the rows that have a selected one next to them. */
  public static Rows grow(Item item, Progress progress) {
    return item.selected()
        .plus(
            touching(
                item,
                item.selected().plus(item.hidden()).complement(item.layer().count()),
                item.selected(),
                progress));
  }

  /** Takes out the rows that have one next to them which is not selected. */
  public static Rows shrink(Item item, Progress progress) {
    return item.selected()
        .minus(
            touching(
                item,
                item.selected(),
                item.selected().plus(item.hidden()).complement(item.layer().count()),
                progress));
  }

  /** All that can be reached from a row, with no gap much wider than those around it. */
  public static Rows connected(Item item, int start, Progress progress) {
    Neighbourhood around = Neighbourhood.of(item.points());
    Neighbours wide = around.find(start, new Neighbours(4 * NEIGHBOURS));
    float reach =
        REACH
            * (float)
                Percentiles.of(
                    wide.size(),
                    rank -> around.find(wide.row(rank), new Neighbours(5)).spacing(),
                    0.5);
    BitSet reached = new BitSet();
    reached.set(start);
    int total = 0;
    for (int[] front = {start}; front.length > 0; ) {
      total += front.length;
      progress.advance("Following the region", (double) total / item.layer().count());
      int[] found =
          Arrays.stream(front)
              .parallel()
              .flatMap(
                  row -> {
                    Neighbours near = around.find(row, new Neighbours(2 * NEIGHBOURS));
                    return IntStream.range(0, near.size())
                        .filter(rank -> near.squaredDistance(rank) <= reach * reach)
                        .map(near::row)
                        .filter(next -> !reached.get(next) && !item.hidden().has(next));
                  })
              .toArray();
      IntStream.Builder fresh = IntStream.builder();
      for (int row : found) {
        if (!reached.get(row)) {
          reached.set(row);
          fresh.add(row);
        }
      }
      front = fresh.build().toArray();
    }
    return Rows.ofWords(reached.toLongArray());
  }

  private static Rows touching(Item item, Rows candidates, Rows others, Progress progress) {
    Neighbourhood around = Neighbourhood.of(item.points());
    boolean[] touches = new boolean[item.layer().count()];
    around.forEach(
        candidates::has,
        NEIGHBOURS / 2 + 1,
        "Finding the edge",
        progress,
        (row, near) -> {
          for (int rank = 0; rank < near.size() && !touches[row]; rank++) {
            // A stray's nearest neighbours may be far away, as they measure it.
            touches[row] =
                others.has(near.row(rank))
                    && Math.sqrt(near.squaredDistance(rank))
                        <= REACH * around.find(near.row(rank), new Neighbours(5)).spacing();
          }
        });
    return Rows.where(touches.length, row -> touches[row]);
  }
}
