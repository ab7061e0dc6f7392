package org.stipple.gs.render;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The same number of ints for each of some slots, in pages that are a texture's rows. A page is
 * never changed once it is shown, so two planes differ only where their pages are not the same
 * arrays.
 */
final class Plane {
  /** Slots in a page. */
  static final int ROW = 2048;

  final int ints;
  final int[][] pages;

  Plane(int ints, int slots) {
    this.ints = ints;
    pages = new int[Math.ceilDiv(slots, ROW)][ints * ROW];
  }

  int[] page(int slot) {
    return pages[slot / ROW];
  }

  int offset(int slot) {
    return slot % ROW * ints;
  }

  void copy(int slot, Plane from, int fromSlot) {
    System.arraycopy(from.page(fromSlot), from.offset(fromSlot), page(slot), offset(slot), ints);
  }

  /** Takes an older plane's pages where they are equal, or is that plane if all are. */
  Plane sharing(@Nullable Plane old) {
    if (old == null) {
      return this;
    }
    IntStream.range(0, Math.min(pages.length, old.pages.length))
        .parallel()
        .filter(page -> Arrays.equals(pages[page], old.pages[page]))
        .forEach(page -> pages[page] = old.pages[page]);
    return Arrays.equals(pages, old.pages) ? old : this;
  }
}
