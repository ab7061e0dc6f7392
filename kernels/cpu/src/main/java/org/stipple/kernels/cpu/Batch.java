package org.stipple.kernels.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static org.stipple.kernels.cpu.Lanes.FLOATS;
import static org.stipple.kernels.cpu.Lanes.INTS;
import static org.stipple.kernels.cpu.Lanes.LANES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/**
 * A few of a tile's splats, copied side by side and made relative to the tile, ready to be blended.
 */
final class Batch {
  static final int SIZE = 32;

  /**
   * Offsets of the fields: {@code u = A x + B y + U0} and {@code v = C y + V0} at a place from the
   * tile's middle.
   */
  static final int A = 0;

  static final int B = SIZE;
  static final int C = 2 * SIZE;
  static final int U0 = 3 * SIZE;
  static final int V0 = 4 * SIZE;
  static final int LEVEL = 5 * SIZE;
  static final int CHANNELS = 6 * SIZE;

  private static final int X = 9 * SIZE;
  private static final int Y = 10 * SIZE;

  /** The ellipse in which alpha counts: its half height, and the dx of its middle for each dy. */
  private static final int HEIGHT = 11 * SIZE;

  private static final int SHEAR = 12 * SIZE;

  /**
   * Its half width at dy is {@code ASPECT sqrt(HEIGHT² - dy²)}, and it reaches furthest right at dy
   * = PEAK.
   */
  private static final int ASPECT = 13 * SIZE;

  private static final int PEAK = 14 * SIZE;

  /** Pixels by which the ellipse is widened, to cover rounding. */
  private static final float MARGIN = 0.02f;

  final float[] fields = new float[15 * SIZE];

  /** For each row of blocks and each splat, the first and the last block that it reaches. */
  private final int[] firstBlocks = new int[8 * SIZE];

  private final int[] lastBlocks = new int[8 * SIZE];
  private final float[] edges = new float[8 * SIZE];
  private final int[] halfMasks = new int[2 * SIZE];

  /**
   * Copies a record, with the three channels at that offset in it, for a tile whose corner is
   * given.
   */
  void set(int i, float[] records, int record, int channels, float left, float top) {
    float[] f = fields;
    float x = records[record] - left;
    float y = records[record + 1] - top;
    float a = records[record + 2];
    float b = records[record + 3];
    float c = records[record + 4];
    f[X + i] = x;
    f[Y + i] = y;
    f[A + i] = a;
    f[B + i] = b;
    f[C + i] = c;
    f[U0 + i] = a * (Tiles.MIDDLE - x) + b * (Tiles.MIDDLE - y);
    f[V0 + i] = c * (Tiles.MIDDLE - y);
    f[LEVEL + i] = records[record + 5];
    f[CHANNELS + i] = records[record + channels];
    f[CHANNELS + SIZE + i] = records[record + channels + 1];
    f[CHANNELS + 2 * SIZE + i] = records[record + channels + 2];
  }

  /** Works out, exactly, which blocks each splat's ellipse reaches. */
  void findBlocks() {
    shape(fields);
    edges(fields, -1, edges);
    toBlocks(edges, -1, firstBlocks);
    edges(fields, 1, edges);
    toBlocks(edges, 1, lastBlocks);
    pack(0);
    pack(1);
  }

  long blocks(int i) {
    return Integer.toUnsignedLong(halfMasks[i]) | ((long) halfMasks[SIZE + i] << 32);
  }

  private static void shape(float[] f) {
    for (int i = 0; i < SIZE; i += LANES) {
      FloatVector inverseA = broadcast(FLOATS, 1f).div(fromArray(FLOATS, f, A + i));
      FloatVector c = fromArray(FLOATS, f, C + i);
      FloatVector height =
          broadcast(FLOATS, Falloff.CUT).sub(fromArray(FLOATS, f, LEVEL + i)).sqrt().div(c);
      FloatVector shear = fromArray(FLOATS, f, B + i).mul(inverseA).neg();
      FloatVector aspect = c.mul(inverseA);
      height.intoArray(f, HEIGHT + i);
      shear.intoArray(f, SHEAR + i);
      aspect.intoArray(f, ASPECT + i);
      shear.mul(height).div(shear.fma(shear, aspect.mul(aspect)).sqrt()).intoArray(f, PEAK + i);
    }
  }

  /**
   * The x of the ellipse's left (-1) or right (1) edge in each row of blocks. In a row that it
   * misses, the left edge lies right of the tile and the right edge left of it.
   */
  private static void edges(float[] f, float side, float[] edges) {
    for (int at = 0; at < 8 * SIZE; at += LANES) {
      int i = at & (SIZE - 1);
      FloatVector top = broadcast(FLOATS, (float) (at / SIZE * 4)).sub(fromArray(FLOATS, f, Y + i));
      FloatVector dy = fromArray(FLOATS, f, PEAK + i).mul(side).max(top).min(top.add(3f));
      FloatVector height = fromArray(FLOATS, f, HEIGHT + i);
      FloatVector room = height.sub(dy).mul(height.add(dy));
      FloatVector middle = fromArray(FLOATS, f, SHEAR + i).fma(dy, fromArray(FLOATS, f, X + i));
      FloatVector x =
          room.sqrt()
              .fma(fromArray(FLOATS, f, ASPECT + i), broadcast(FLOATS, MARGIN))
              .fma(broadcast(FLOATS, side), middle);
      broadcast(FLOATS, -side * 2 * Tiles.SIZE).blend(x, room.compare(GE, 0f)).intoArray(edges, at);
    }
  }

  /**
   * The first pixel is the ceiling of the left edge and the last the floor of the right; a block's
   * middle is 1.5 on.
   */
  private static void toBlocks(float[] edges, float side, int[] blocks) {
    for (int at = 0; at < 8 * SIZE; at += LANES) {
      FloatVector block = fromArray(FLOATS, edges, at).fma(0.25f, (-0.5f * side - 1.5f) / 4);
      block
          .add(Lanes.ROUNDER)
          .reinterpretAsInts()
          .max(Lanes.ROUNDER_BITS - 1)
          .min(Lanes.ROUNDER_BITS + 8)
          .sub(Lanes.ROUNDER_BITS)
          .intoArray(blocks, at);
    }
  }

  private void pack(int half) {
    for (int i = 0; i < SIZE; i += LANES) {
      IntVector mask = IntVector.zero(INTS);
      for (int row = 4 * half + 3; row >= 4 * half; row--) {
        IntVector first = IntVector.fromArray(INTS, firstBlocks, row * SIZE + i).max(0);
        IntVector last = IntVector.fromArray(INTS, lastBlocks, row * SIZE + i).min(7);
        IntVector full = IntVector.broadcast(INTS, 0xff);
        mask =
            mask.lanewise(LSHL, 8)
                .or(
                    full.lanewise(LSHL, first)
                        .and(full.lanewise(LSHR, IntVector.broadcast(INTS, 7).sub(last))));
      }
      mask.intoArray(halfMasks, half * SIZE + i);
    }
  }
}
