package org.stipple.gs.render;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Orders the splats of all nodes from far to near, on every core. They are dealt into buckets by
 * the top bits of their depths, and each bucket is then sorted while it is in the cache. Of two at
 * one depth, the earlier is the nearer. One sort runs at a time.
 */
final class DepthSort {
  /** In the order, no splat. */
  static final int NONE = -1;

  private static final int BUCKET_BITS = 11;
  private static final int DIGIT_BITS = 8;
  private static final int FEW = 48;

  private record Page(Shown node, Frustum frustum, int page) {}

  /** A key in the high half, and a slot in the low. */
  private long[] found = new long[0];

  private long[] dealt = new long[0];
  private int[] order = new int[0];

  /**
   * The slots of the nodes, numbered on from page to page, and then {@link #NONE} up to a whole
   * page. The next sort overwrites them.
   *
   * @param cull whether to leave out what these optics cannot see
   */
  IntBuffer sort(List<Shown> nodes, Optics optics, boolean cull) {
    List<Page> pages = new ArrayList<>();
    for (Shown node : nodes) {
      Frustum frustum = new Frustum(optics, node.toView());
      IntStream.range(0, node.pack().pages())
          .forEach(page -> pages.add(new Page(node, frustum, page)));
    }
    if (order.length < pages.size() * Plane.ROW) {
      order = new int[pages.size() * Plane.ROW];
      found = new long[order.length];
      dealt = new long[order.length];
    }
    int shares = Math.clamp(pages.size() / 8, 1, 2 * Runtime.getRuntime().availableProcessors());
    IntUnaryOperator firstPage = share -> share * pages.size() / shares;
    List<Run> runs =
        IntStream.range(0, shares)
            .parallel()
            .mapToObj(
                share ->
                    find(pages, firstPage.applyAsInt(share), firstPage.applyAsInt(share + 1), cull))
            .toList();
    int least = runs.stream().mapToInt(Run::least).min().orElseThrow();
    int range = runs.stream().mapToInt(Run::most).max().orElseThrow() - least;
    int shift = Math.max(0, Integer.SIZE - Integer.numberOfLeadingZeros(range) - BUCKET_BITS);
    int[] ends = deal(runs, least, shift);
    int count = ends[ends.length - 1];
    IntStream.range(0, 4 * shares)
        .parallel()
        .forEach(
            share -> {
              int[] starts = new int[1 << DIGIT_BITS];
              for (int bucket = share; bucket < ends.length; bucket += 4 * shares) {
                finish(bucket == 0 ? 0 : ends[bucket - 1], ends[bucket], shift, count, starts);
              }
            });
    int padded = Math.ceilDiv(count, Plane.ROW) * Plane.ROW;
    Arrays.fill(order, count, padded, NONE);
    return IntBuffer.wrap(order, 0, padded);
  }

  private record Run(int from, int to, int least, int most) {}

  private Run find(List<Page> pages, int firstPage, int endPage, boolean cull) {
    int to = firstPage * Plane.ROW;
    for (int page = firstPage; page < endPage; page++) {
      to = find(pages.get(page), page * Plane.ROW, to, cull);
    }
    int least = Integer.MAX_VALUE;
    int most = Integer.MIN_VALUE;
    for (int i = firstPage * Plane.ROW; i < to; i++) {
      least = Math.min(least, (int) (found[i] >> 32));
      most = Math.max(most, (int) (found[i] >> 32));
    }
    return new Run(firstPage * Plane.ROW, to, least, most);
  }

  private int find(Page page, int firstSlot, int from, boolean cull) {
    int[] places = page.node.pack().places().pages[page.page];
    int to = from;
    for (int i = 0; i < Plane.ROW; i++) {
      float x = Float.intBitsToFloat(places[4 * i]);
      float y = Float.intBitsToFloat(places[4 * i + 1]);
      float z = Float.intBitsToFloat(places[4 * i + 2]);
      int bits = Float.floatToRawIntBits(page.frustum.depth(x, y, z));
      // This makes the bits of floats of either sign rise as ints.
      found[to] = ((long) (bits ^ ((bits >> 31) >>> 1)) << 32) | (firstSlot + i);
      to +=
          Codec.isEmpty(places[4 * i + 3])
                  || (cull
                      && (!page.frustum.sees(x, y, z, Codec.reach(places[4 * i + 3]))
                          || page.node.hides(page.page * Plane.ROW + i)))
              ? 0
              : 1;
    }
    return to;
  }

  /** Returns where each bucket ends. The keys then count from the least. */
  private int[] deal(List<Run> runs, int least, int shift) {
    long base = (long) least << 32;
    List<int[]> starts =
        runs.parallelStream()
            .map(
                run -> {
                  int[] counts = new int[1 << BUCKET_BITS];
                  for (int i = run.from; i < run.to; i++) {
                    counts[(int) ((found[i] - base) >>> (32 + shift))]++;
                  }
                  return counts;
                })
            .toList();
    for (int bucket = 0, sum = 0; bucket < 1 << BUCKET_BITS; bucket++) {
      for (int[] counts : starts) {
        sum += counts[bucket];
        counts[bucket] = sum - counts[bucket];
      }
    }
    IntStream.range(0, runs.size())
        .parallel()
        .forEach(
            share -> {
              int[] next = starts.get(share);
              for (int i = runs.get(share).from, to = runs.get(share).to; i < to; i++) {
                long item = found[i] - base;
                dealt[next[(int) (item >>> (32 + shift))]++] = item;
              }
            });
    return starts.getLast();
  }

  private void finish(int from, int to, int bits, int count, int[] starts) {
    long[] sorted = dealt;
    long[] spare = found;
    if (to - from <= FEW) {
      Arrays.sort(sorted, from, to);
    }
    for (int shift = 32; shift < 32 + bits && to - from > FEW; shift += DIGIT_BITS) {
      pass(sorted, spare, from, to, shift, starts);
      long[] old = sorted;
      sorted = spare;
      spare = old;
    }
    for (int i = from; i < to; i++) {
      order[count - 1 - i] = (int) sorted[i];
    }
  }

  private static void pass(long[] items, long[] sorted, int from, int to, int shift, int[] starts) {
    int mask = starts.length - 1;
    Arrays.fill(starts, 0);
    for (int i = from; i < to; i++) {
      starts[(int) (items[i] >>> shift) & mask]++;
    }
    for (int digit = 0, sum = from; digit <= mask; digit++) {
      sum += starts[digit];
      starts[digit] = sum - starts[digit];
    }
    for (int i = from; i < to; i++) {
      sorted[starts[(int) (items[i] >>> shift) & mask]++] = items[i];
    }
  }
}
