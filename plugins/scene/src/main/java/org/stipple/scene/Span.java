package org.stipple.scene;

import java.nio.IntBuffer;

/**
 * The least and the greatest of some floats. A NaN among them becomes one of the two, and of no
 * floats the least is greater than the greatest.
 */
public record Span(float low, float high) {
  static final Span EMPTY = new Span(Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY);

  /** Of floats that come as their bits. The compiler vectorises a loop over integers alone. */
  static Span ofBits(IntBuffer bits) {
    int least = ordered(Float.floatToRawIntBits(EMPTY.low));
    int most = ordered(Float.floatToRawIntBits(EMPTY.high));
    int[] values = new int[Math.min(bits.remaining(), 1024)];
    while (bits.hasRemaining()) {
      // What a short last block leaves of the one before it changes nothing.
      bits.get(values, 0, Math.min(values.length, bits.remaining()));
      long both = extremes(values, least, most);
      least = (int) (both >> 32);
      most = (int) both;
    }
    return new Span(Float.intBitsToFloat(ordered(least)), Float.intBitsToFloat(ordered(most)));
  }

  private static long extremes(int[] bits, int low, int high) {
    int least = low;
    int most = high;
    for (int value : bits) {
      least = Math.min(least, ordered(value));
      most = Math.max(most, ordered(value));
    }
    return ((long) least << 32) | Integer.toUnsignedLong(most);
  }

  static Span of(Column column) {
    Span span = EMPTY;
    float[] values = new float[Math.min(column.size(), Parallel.BLOCK)];
    for (int first = 0, rows; first < column.size(); first += rows) {
      rows = Math.min(values.length, column.size() - first);
      column.copyTo(first, rows, values);
      span = span.including(values, 0, rows);
    }
    return span;
  }

  public static Span of(float[] values, int from, int to) {
    return EMPTY.including(values, from, to);
  }

  /** Whether every value is a number between two limits. */
  public boolean isWithin(double least, double most) {
    return low >= least && high <= most;
  }

  public boolean isFinite() {
    return isWithin(-Float.MAX_VALUE, Float.MAX_VALUE);
  }

  Span and(Span other) {
    return other.equals(EMPTY) ? this : including(new float[] {other.low, other.high}, 0, 2);
  }

  /** Compares integers, which is several times as fast, before it is vectorised and after. */
  private Span including(float[] values, int from, int to) {
    int least = ordered(Float.floatToRawIntBits(low));
    int most = ordered(Float.floatToRawIntBits(high));
    for (int i = from; i < to; i++) {
      int rank = ordered(Float.floatToRawIntBits(values[i]));
      least = Math.min(least, rank);
      most = Math.max(most, rank);
    }
    return new Span(Float.intBitsToFloat(ordered(least)), Float.intBitsToFloat(ordered(most)));
  }

  /** Turns a float's bits into an integer of the same order, and back. */
  private static int ordered(int bits) {
    return bits ^ ((bits >> 31) >>> 1);
  }
}
