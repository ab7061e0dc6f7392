package org.stipple.kernels.cpu;

import java.util.Arrays;

/**
 * Sorts one tile's entries from near to far, by a stable radix sort on the bits in which their
 * depths differ.
 */
final class DepthSort {
  private static final int FEW = 40;

  private final int[] counts = new int[256];

  /** The depth's bits in the high half, and the entry's place in the low. */
  private long[] keys = new long[0];

  private long[] spare = new long[0];

  void sort(long[] entries, int from, int to, float[] records) {
    int count = to - from;
    if (keys.length < count) {
      keys = new long[2 * count];
      spare = new long[2 * count];
    }
    int nearest = Integer.MAX_VALUE;
    int farthest = 0;
    for (int i = 0; i < count; i++) {
      // Positive floats are ordered as their bits are.
      int depth =
          Float.floatToRawIntBits(records[Bins.record(entries[from + i]) + Slice.DEPTH_CHANNELS]);
      nearest = Math.min(nearest, depth);
      farthest = Math.max(farthest, depth);
      keys[i] = ((long) depth << 32) | i;
    }
    if (count <= FEW) {
      insertionSort(count);
    } else {
      for (int shift = 0; shift < 32 && (farthest - nearest) >>> shift != 0; shift += 8) {
        radixPass(count, (long) nearest << 32, 32 + shift);
      }
    }
    System.arraycopy(entries, from, spare, 0, count);
    for (int i = 0; i < count; i++) {
      entries[from + i] = spare[(int) keys[i]];
    }
  }

  private void insertionSort(int count) {
    for (int i = 1; i < count; i++) {
      long key = keys[i];
      int at = i;
      for (; at > 0 && keys[at - 1] > key; at--) {
        keys[at] = keys[at - 1];
      }
      keys[at] = key;
    }
  }

  private void radixPass(int count, long base, int shift) {
    long[] source = keys;
    long[] target = spare;
    Arrays.fill(counts, 0);
    for (int i = 0; i < count; i++) {
      counts[(int) ((source[i] - base) >>> shift) & 0xff]++;
    }
    int at = 0;
    for (int digit = 0; digit < 256; digit++) {
      int size = counts[digit];
      counts[digit] = at;
      at += size;
    }
    for (int i = 0; i < count; i++) {
      target[counts[(int) ((source[i] - base) >>> shift) & 0xff]++] = source[i];
    }
    keys = target;
    spare = source;
  }
}
