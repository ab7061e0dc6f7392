package org.stipple.kernels.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.LE;
import static org.stipple.kernels.cpu.Lanes.FLOATS;
import static org.stipple.kernels.cpu.Lanes.LANES;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import org.stipple.kernels.api.Splatting;

/**
 * Blends one tile from front to back, splat by splat, visiting only the blocks that each reaches.
 */
final class TileBlend {
  private static final int TRANSMITTANCE = 3 * Tiles.PLANE;

  /** Three channels and the transmittance, in block order. */
  private final float[] pixels = new float[4 * Tiles.PLANE];

  private final Batch batch = new Batch();
  private final DepthSort sort = new DepthSort();

  /**
   * The first pass over a view, that of its colours, also sorts the tile and records its masks.
   *
   * @param channels where the three channels lie in a record
   */
  void run(Bins bins, int tile, int channels, Image image) {
    int from = bins.starts[tile];
    int to = bins.starts[tile + 1];
    int left = tile % bins.tilesAcross * Tiles.SIZE;
    int top = tile / bins.tilesAcross * Tiles.SIZE;
    boolean first = channels == Slice.COLOUR_CHANNELS;
    if (first) {
      sort.sort(bins.entries, from, to, bins.records);
    }
    Arrays.fill(pixels, 0, TRANSMITTANCE, 0);
    Arrays.fill(pixels, TRANSMITTANCE, pixels.length, 1);
    long open = Tiles.blocksWithin(image.width - left, image.height - top);
    int at = from;
    for (; at < to && open != 0; at += Batch.SIZE) {
      int size = Math.min(Batch.SIZE, to - at);
      for (int i = 0; i < size; i++) {
        batch.set(i, bins.records, Bins.record(bins.entries[at + i]), channels, left, top);
      }
      if (first) {
        batch.findBlocks();
        for (int i = 0; i < size; i++) {
          bins.masks[at + i] = batch.blocks(i) & open;
        }
      }
      for (int i = 0; i < size; i++) {
        blend(batch.fields, i, bins.masks[at + i], pixels);
      }
      open &= openBlocks(pixels);
    }
    Arrays.fill(bins.masks, Math.min(at, to), to, 0);
    for (int channel = 0; channel < 3; channel++) {
      int background = first ? (bins.view.hindrance.background() >> (16 - 8 * channel)) & 0xff : 0;
      if (background > 0) {
        addBackground(pixels, channel * Tiles.PLANE, background / 255f);
      }
      Tiles.toPlane(
          pixels,
          channel * Tiles.PLANE,
          image.planes[channel],
          top * image.stride + left,
          image.stride);
    }
  }

  /**
   * Alpha must come out as in {@link TileBlendBackward}, bit for bit; a shared method would
   * allocate.
   */
  private static void blend(float[] f, int i, long blocks, float[] p) {
    FloatVector a = broadcast(FLOATS, f[Batch.A + i]);
    FloatVector b = broadcast(FLOATS, f[Batch.B + i]);
    FloatVector c = broadcast(FLOATS, f[Batch.C + i]);
    FloatVector u0 = broadcast(FLOATS, f[Batch.U0 + i]);
    FloatVector v0 = broadcast(FLOATS, f[Batch.V0 + i]);
    FloatVector level = broadcast(FLOATS, f[Batch.LEVEL + i]);
    FloatVector red = broadcast(FLOATS, f[Batch.CHANNELS + i]);
    FloatVector green = broadcast(FLOATS, f[Batch.CHANNELS + Batch.SIZE + i]);
    FloatVector blue = broadcast(FLOATS, f[Batch.CHANNELS + 2 * Batch.SIZE + i]);
    for (long left = blocks; left != 0; left &= left - 1) {
      int block = Long.numberOfTrailingZeros(left) & 63;
      for (int lane = 0; lane < Tiles.BLOCK_PIXELS; lane += LANES) {
        FloatVector y = fromArray(FLOATS, Tiles.PLACES, Tiles.yOf(block) + lane);
        FloatVector u =
            fromArray(FLOATS, Tiles.PLACES, Tiles.xOf(block) + lane).fma(a, y.fma(b, u0));
        FloatVector v = y.fma(c, v0);
        FloatVector z = u.fma(u, v.fma(v, level));
        VectorMask<Float> counts = z.compare(LE, Falloff.CUT);
        z = z.fma(z, broadcast(FLOATS, Falloff.C1));
        z = z.fma(z, broadcast(FLOATS, Falloff.C2));
        z = z.fma(z, broadcast(FLOATS, Falloff.C3));
        z = z.fma(z, broadcast(FLOATS, Falloff.C4));
        FloatVector alpha = z.reinterpretAsInts().min(Falloff.MAX_ALPHA_BITS).reinterpretAsFloats();
        int at = block * Tiles.BLOCK_PIXELS + lane;
        FloatVector t = fromArray(FLOATS, p, TRANSMITTANCE + at);
        FloatVector weight =
            broadcast(FLOATS, 0f)
                .blend(alpha, counts.and(t.compare(GE, Splatting.MIN_TRANSMITTANCE)))
                .mul(t);
        t.sub(weight).intoArray(p, TRANSMITTANCE + at);
        weight.fma(red, fromArray(FLOATS, p, at)).intoArray(p, at);
        weight.fma(green, fromArray(FLOATS, p, Tiles.PLANE + at)).intoArray(p, Tiles.PLANE + at);
        weight
            .fma(blue, fromArray(FLOATS, p, 2 * Tiles.PLANE + at))
            .intoArray(p, 2 * Tiles.PLANE + at);
      }
    }
  }

  private static void addBackground(float[] p, int channel, float value) {
    for (int at = 0; at < Tiles.PIXELS; at += LANES) {
      fromArray(FLOATS, p, TRANSMITTANCE + at)
          .fma(broadcast(FLOATS, value), fromArray(FLOATS, p, channel + at))
          .intoArray(p, channel + at);
    }
  }

  /** The blocks in which some pixel has not stopped. */
  private static long openBlocks(float[] p) {
    long open = 0;
    for (int at = 0; at < Tiles.PIXELS; at += LANES) {
      boolean any =
          fromArray(FLOATS, p, TRANSMITTANCE + at)
              .compare(GE, Splatting.MIN_TRANSMITTANCE)
              .anyTrue();
      open |= (any ? 1L : 0L) << (at / Tiles.BLOCK_PIXELS);
    }
    return open;
  }
}
