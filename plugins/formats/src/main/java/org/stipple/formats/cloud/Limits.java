package org.stipple.formats.cloud;

import java.io.IOException;
import java.util.Locale;

/** The limits on a cloud's file, which are checked before anything is allocated for it. */
public final class Limits {
  public static final int COLUMNS = 2048;

  private static final int ROWS = Integer.MAX_VALUE - 16;
  private static final int BLOCK_BYTES = 1 << 21;

  /** Any data may unpack to this much. */
  private static final long HARMLESS_BYTES = 100_000_000;

  private Limits() {}

  public static void rows(long count) throws IOException {
    if (count < 0 || count > ROWS) {
      throw new IOException(
          Long.toUnsignedString(count)
              + " points are more than the 2,147,483,631 that Stipple can hold");
    }
  }

  public static void columns(long count) throws IOException {
    if (count > COLUMNS) {
      throw new IOException("its points have " + count + " columns, and the limit is " + COLUMNS);
    }
  }

  /** Refuses data that would grow by more than real data of its format does. */
  public static void expansion(long stored, double unpacked, int most) throws IOException {
    if (unpacked > HARMLESS_BYTES && unpacked > (double) most * stored) {
      throw new IOException(
          String.format(
              Locale.ROOT,
              "it is damaged or a decompression bomb: %,d bytes would unpack to %,.0f, and the"
                  + " limit is %d times as many",
              stored,
              unpacked,
              most));
    }
  }

  /** How many rows of a size are read or written at a time. */
  public static int blockRows(int bytesEach) {
    return Math.clamp(BLOCK_BYTES / Math.max(1, bytesEach), 1, 1 << 16);
  }
}
