package org.stipple.kernels.api;

import org.jspecify.annotations.Nullable;

/**
 * What one training view should look like. Arrays go row after row, and are not copied.
 *
 * @param rgb the photo, as {@code 0xRRGGBB}
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is passed on, never compared.
public record Target(Lens lens, int[] rgb, @Nullable Depth depth) {
  /** The camera z that each pixel should have, and how much that counts; 0 where it is unknown. */
  public record Depth(float[] z, float[] weight) {}
}
