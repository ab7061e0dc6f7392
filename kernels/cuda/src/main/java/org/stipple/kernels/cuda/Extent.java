package org.stipple.kernels.cuda;

import static org.stipple.kernels.cuda.Shapes.TILE;

import org.stipple.kernels.api.DeviceException;
import org.stipple.kernels.api.Lens;

/** The most that any of several pictures needs, of each measure by itself. */
record Extent(int width, int height, int pixels, int tiles) {
  static final Extent NONE = new Extent(0, 0, 0, 0);

  /** Kernels index nine planes with an int, and count a box's tiles in a short. */
  private static final int MAX_PIXELS = 1 << 27;

  private static final int MAX_SIDE = 1 << 16;

  Extent with(Lens lens) {
    if ((long) lens.width() * lens.height() > MAX_PIXELS
        || Math.max(lens.width(), lens.height()) > MAX_SIDE) {
      throw new DeviceException(
          "A picture of " + lens.width() + "x" + lens.height() + " is too large for the GPU.");
    }
    return new Extent(
        Math.max(width, lens.width()),
        Math.max(height, lens.height()),
        Math.max(pixels, lens.width() * lens.height()),
        Math.max(tiles, Math.ceilDiv(lens.width(), TILE) * Math.ceilDiv(lens.height(), TILE)));
  }

  /** How many passes sort by tile. */
  int tilePasses() {
    return Math.max(
        1, Math.ceilDiv(Integer.SIZE - Integer.numberOfLeadingZeros(tiles - 1), Shapes.DIGIT_BITS));
  }
}
