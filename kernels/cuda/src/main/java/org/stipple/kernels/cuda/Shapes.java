package org.stipple.kernels.cuda;

/**
 * The kernels' numbers that the host needs, under the same names. {@code constants.cuh} explains
 * them.
 */
final class Shapes {
  static final int WARP = 32;
  static final int BLOCK = 256;
  static final int BLEND_THREADS = 64;
  static final int CHUNK = 128;
  static final int FIRST_PARAMETER = 10;
  static final int TILE = 16;
  static final int LOSS_TILE = 32;
  static final int MAX_COUNT = (1 << 30) - 1;
  static final int DIGIT_BITS = 8;
  static final int DIGITS = 1 << DIGIT_BITS;
  static final int MAX_PASSES = 4;
  static final int SORT_BLOCK_ENTRIES = 3072;

  private Shapes() {}

  /** The sizes in bytes of the structs that only kernels look into. */
  static final class Size {
    static final int VIEWPOINT = 248;
    static final int FOOTPRINT = 48;
    static final int SUMS = 48;
    static final int SORT_COUNTS = 4104;
    static final int COUNTERS = 12304;
    static final int UINT2 = 8;

    private Size() {}
  }
}
