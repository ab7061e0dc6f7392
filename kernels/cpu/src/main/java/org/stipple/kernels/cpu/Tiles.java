package org.stipple.kernels.cpu;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The shape of a tile: 8 by 8 blocks, so that a {@code long} names any set of them, each of 4 by 4
 * pixels, so that one to four vectors hold it. A tile's working copy is small enough for the
 * first-level cache.
 */
final class Tiles {
  static final int SIZE = 32;
  static final int BLOCKS = 64;
  static final int BLOCK_PIXELS = 16;
  static final int PIXELS = BLOCKS * BLOCK_PIXELS;

  /**
   * From one plane of a tile to the next. At exactly 4,096 bytes, loads would wait for unrelated
   * stores.
   */
  static final int PLANE = PIXELS + 13 * BLOCK_PIXELS;

  static final float MIDDLE = (SIZE - 1) / 2f;

  /**
   * The x of the pixels of each column of blocks, then the y of each row's, from the tile's middle.
   */
  static final float[] PLACES = new float[2 * 8 * BLOCK_PIXELS];

  private static final VectorSpecies<Float> BLOCK_ROW = FloatVector.SPECIES_128;

  static {
    for (int at = 0; at < 8 * BLOCK_PIXELS; at++) {
      int corner = at / BLOCK_PIXELS * 4;
      PLACES[at] = corner + (at & 3) - MIDDLE;
      PLACES[8 * BLOCK_PIXELS + at] = corner + ((at >> 2) & 3) - MIDDLE;
    }
  }

  private Tiles() {}

  /** Where a block's x and y start in {@link #PLACES}. */
  static int xOf(int block) {
    return (block & 7) * BLOCK_PIXELS;
  }

  static int yOf(int block) {
    return (8 + (block >> 3)) * BLOCK_PIXELS;
  }

  /** How many tiles cover a width or a height. */
  static int across(int pixels) {
    return Math.ceilDiv(pixels, SIZE);
  }

  /** The blocks that hold part of a picture which ends this many pixels from the tile's corner. */
  static long blocksWithin(int width, int height) {
    long row = (1L << Math.min(8, Math.ceilDiv(width, 4))) - 1;
    return (row * 0x0101010101010101L) & (-1L >>> (64 - 8 * Math.min(8, Math.ceilDiv(height, 4))));
  }

  /** Copies the tile whose first pixel is at {@code corner} from a plane into block order. */
  static void fromPlane(float[] plane, int corner, int stride, float[] tile, int to) {
    for (int y = 0; y < SIZE; y++) {
      copyRow(plane, corner + y * stride, 4, tile, to + rowStart(y), BLOCK_PIXELS);
    }
  }

  static void toPlane(float[] tile, int from, float[] plane, int corner, int stride) {
    for (int y = 0; y < SIZE; y++) {
      copyRow(tile, from + rowStart(y), BLOCK_PIXELS, plane, corner + y * stride, 4);
    }
  }

  private static int rowStart(int y) {
    return (y >> 2) * 8 * BLOCK_PIXELS + (y & 3) * 4;
  }

  private static void copyRow(
      float[] source, int from, int fromStep, float[] target, int to, int toStep) {
    for (int block = 0; block < 8; block++) {
      FloatVector.fromArray(BLOCK_ROW, source, from + block * fromStep)
          .intoArray(target, to + block * toStep);
    }
  }
}
