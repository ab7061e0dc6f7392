package org.stipple.kernels.api;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one training view should look like. Arrays go row after row, and are not copied.
 *
 * @param rgb the photo, as {@code 0xRRGGBB}
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is passed on, never compared.
public record Target(Lens lens, int[] rgb, @Nullable Depth depth) {
  /**
   * A pixel that does not count: the render is taken to be black there too, and gets no gradient.
   */
  public static final int MASKED = 0x01000000;

  /** The indices of the {@link #MASKED} pixels. */
  public int[] masked() {
    return IntStream.range(0, rgb.length).filter(pixel -> rgb[pixel] == MASKED).toArray();
  }

  /** The camera z that each pixel should have, and how much that counts; 0 where it is unknown. */
  public record Depth(float[] z, float[] weight) {}
}
