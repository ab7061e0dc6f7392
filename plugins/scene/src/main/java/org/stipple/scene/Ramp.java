package org.stipple.scene;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Colours from dark violet at {@code low} to yellow at {@code high}. A NaN is grey. */
public record Ramp(String column, double low, double high) implements Colouring {
  /** Even steps of van der Walt and Smith's viridis, which is in the public domain. */
  private static final int[] STOPS = {
    0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725
  };

  private static final int[] COLOURS =
      IntStream.range(0, 256)
          .map(
              step -> {
                int at = step * (STOPS.length - 1);
                return Picture.mix(STOPS[at / 255], STOPS[Math.ceilDiv(at, 255)], at % 255 / 255f);
              })
          .toArray();

  /** The colour at a share of the way. */
  public static int colour(double share) {
    return Double.isNaN(share) ? 0x808080 : COLOURS[(int) Math.clamp(255 * share, 0, 255)];
  }

  @Override
  public IntUnaryOperator colours(Table table) {
    Column values = table.column(column);
    double range = high > low ? high - low : 1;
    return row -> colour((values.get(row) - low) / range);
  }
}
