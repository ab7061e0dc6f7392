package org.stipple.kernels.cpu;

import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.GT;
import static org.stipple.kernels.cpu.Lanes.LANES;
import static org.stipple.kernels.cpu.Lanes.load;
import static org.stipple.kernels.cpu.Lanes.splat;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import org.stipple.kernels.api.Splatting;

/**
 * Blends one tile from front to back, splat by splat, visiting only the blocks that each reaches.
 */
final class TileBlend {
  private static final int TRANSMITTANCE = 3 * Tiles.PIXELS;

  /** Three channels and the transmittance, in block order. */
  private final float[] pixels = new float[4 * Tiles.PIXELS];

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
      Tiles.toPlane(
          pixels,
          channel * Tiles.PIXELS,
          image.planes[channel],
          top * image.stride + left,
          image.stride);
    }
  }

  private static void blend(float[] f, int i, long blocks, float[] p) {
    FloatVector a = splat(f[Batch.A + i]);
    FloatVector b = splat(f[Batch.B + i]);
    FloatVector c = splat(f[Batch.C + i]);
    FloatVector u0 = splat(f[Batch.U0 + i]);
    FloatVector v0 = splat(f[Batch.V0 + i]);
    FloatVector log2Opacity = splat(f[Batch.LOG2_OPACITY + i]);
    FloatVector red = splat(f[Batch.CHANNELS + i]);
    FloatVector green = splat(f[Batch.CHANNELS + Batch.SIZE + i]);
    FloatVector blue = splat(f[Batch.CHANNELS + 2 * Batch.SIZE + i]);
    for (long left = blocks; left != 0; left &= left - 1) {
      int block = (Long.numberOfTrailingZeros(left) & 63) * Tiles.BLOCK_PIXELS;
      for (int lane = 0; lane < Tiles.BLOCK_PIXELS; lane += LANES) {
        int at = block + lane;
        FloatVector y = load(Tiles.Y, at);
        FloatVector u = load(Tiles.X, at).fma(a, y.fma(b, u0));
        FloatVector v = y.fma(c, v0);
        FloatVector power = log2Opacity.sub(u.fma(u, v.mul(v)));
        FloatVector t = load(p, TRANSMITTANCE + at);
        FloatVector raw = Lanes.exp2(power);
        FloatVector alpha = raw.blend(Splatting.MAX_ALPHA, raw.compare(GT, Splatting.MAX_ALPHA));
        VectorMask<Float> counts =
            power
                .compare(GE, Projection.LOG2_MIN_ALPHA)
                .and(t.compare(GE, Splatting.MIN_TRANSMITTANCE));
        FloatVector weight = splat(0f).blend(alpha, counts).mul(t);
        t.sub(weight).intoArray(p, TRANSMITTANCE + at);
        weight.fma(red, load(p, at)).intoArray(p, at);
        weight.fma(green, load(p, Tiles.PIXELS + at)).intoArray(p, Tiles.PIXELS + at);
        weight.fma(blue, load(p, 2 * Tiles.PIXELS + at)).intoArray(p, 2 * Tiles.PIXELS + at);
      }
    }
  }

  /** The blocks in which some pixel has not stopped. */
  private static long openBlocks(float[] p) {
    long open = 0;
    for (int at = 0; at < Tiles.PIXELS; at += LANES) {
      boolean any = load(p, TRANSMITTANCE + at).compare(GE, Splatting.MIN_TRANSMITTANCE).anyTrue();
      open |= (any ? 1L : 0L) << (at / Tiles.BLOCK_PIXELS);
    }
    return open;
  }
}
