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
 * The gradient of one tile's blend. It replays the blend from the front, so it needs nothing stored
 * but the finished picture: what lies behind a splat is the picture less what has been blended so
 * far.
 *
 * <p>With h the gradient of log alpha at a pixel, each pair gets nine sums over its pixels: h times
 * 1, u, v, u², uv and v², and the gradients of its three channels. No other tile writes to that
 * pair.
 */
final class TileBlendBackward {
  static final int H = 0;
  static final int HU = 1;
  static final int HV = 2;
  static final int HUU = 3;
  static final int HUV = 4;
  static final int HVV = 5;
  static final int COLOUR = 6;
  static final int SUMS = 9;

  private static final int TRANSMITTANCE = 3 * Tiles.PIXELS;

  /** The dot product of the loss's gradient with the colour that is still to be blended. */
  private static final int BEHIND = 4 * Tiles.PIXELS;

  /** The loss's gradient in three channels, then the two planes above, in block order. */
  private final float[] pixels = new float[5 * Tiles.PIXELS];

  private final Batch batch = new Batch();
  private final int[] pairs = new int[Batch.SIZE];
  private final long[] masks = new long[Batch.SIZE];
  private final float[] vectors = new float[Batch.SIZE * SUMS * LANES];

  /** Writes the sums of the pairs that were blended, and leaves those of the others alone. */
  void run(Bins bins, int tile, int channels, Image image, Image gradient, float[] pairSums) {
    int left = tile % bins.tilesAcross * Tiles.SIZE;
    int top = tile / bins.tilesAcross * Tiles.SIZE;
    Arrays.fill(pixels, BEHIND, pixels.length, 0);
    for (int channel = 0; channel < 3; channel++) {
      int corner = top * image.stride + left;
      Tiles.fromPlane(
          gradient.planes[channel], corner, image.stride, pixels, channel * Tiles.PIXELS);
      Tiles.fromPlane(image.planes[channel], corner, image.stride, pixels, TRANSMITTANCE);
      addToBehind(pixels, channel * Tiles.PIXELS);
    }
    Arrays.fill(pixels, TRANSMITTANCE, BEHIND, 1);
    int end = bins.starts[tile + 1];
    for (int at = bins.starts[tile]; at < end; ) {
      int size = 0;
      for (; at < end && size < Batch.SIZE; at++) {
        if (bins.masks[at] != 0) {
          masks[size] = bins.masks[at];
          pairs[size] = Bins.pair(bins.entries[at]);
          batch.set(size++, bins.records, Bins.record(bins.entries[at]), channels, left, top);
        }
      }
      for (int i = 0; i < size; i++) {
        blend(batch.fields, i, masks[i], pixels, vectors);
      }
      LaneSums.reduce(vectors, size * SUMS);
      for (int i = 0; i < size; i++) {
        System.arraycopy(vectors, i * SUMS, pairSums, pairs[i] * SUMS, SUMS);
      }
    }
  }

  private static void addToBehind(float[] p, int gradient) {
    for (int at = 0; at < Tiles.PIXELS; at += LANES) {
      load(p, gradient + at)
          .fma(load(p, TRANSMITTANCE + at), load(p, BEHIND + at))
          .intoArray(p, BEHIND + at);
    }
  }

  private static void blend(float[] f, int i, long blocks, float[] p, float[] out) {
    FloatVector zero = splat(0f);
    FloatVector a = splat(f[Batch.A + i]);
    FloatVector b = splat(f[Batch.B + i]);
    FloatVector c = splat(f[Batch.C + i]);
    FloatVector u0 = splat(f[Batch.U0 + i]);
    FloatVector v0 = splat(f[Batch.V0 + i]);
    FloatVector log2Opacity = splat(f[Batch.LOG2_OPACITY + i]);
    FloatVector red = splat(f[Batch.CHANNELS + i]);
    FloatVector green = splat(f[Batch.CHANNELS + Batch.SIZE + i]);
    FloatVector blue = splat(f[Batch.CHANNELS + 2 * Batch.SIZE + i]);
    FloatVector sumH = zero;
    FloatVector sumHu = zero;
    FloatVector sumHv = zero;
    FloatVector sumHuu = zero;
    FloatVector sumHuv = zero;
    FloatVector sumHvv = zero;
    FloatVector sumRed = zero;
    FloatVector sumGreen = zero;
    FloatVector sumBlue = zero;
    for (long left = blocks; left != 0; left &= left - 1) {
      int block = (Long.numberOfTrailingZeros(left) & 63) * Tiles.BLOCK_PIXELS;
      for (int lane = 0; lane < Tiles.BLOCK_PIXELS; lane += LANES) {
        int at = block + lane;
        FloatVector y = load(Tiles.Y, at);
        FloatVector u = load(Tiles.X, at).fma(a, y.fma(b, u0));
        FloatVector v = y.fma(c, v0);
        FloatVector power = log2Opacity.sub(u.fma(u, v.mul(v)));
        FloatVector raw = Lanes.exp2(power);
        FloatVector t = load(p, TRANSMITTANCE + at);
        FloatVector dRed = load(p, at);
        FloatVector dGreen = load(p, Tiles.PIXELS + at);
        FloatVector dBlue = load(p, 2 * Tiles.PIXELS + at);
        FloatVector behind = load(p, BEHIND + at);
        VectorMask<Float> counts =
            power
                .compare(GE, Projection.LOG2_MIN_ALPHA)
                .and(t.compare(GE, Splatting.MIN_TRANSMITTANCE));
        FloatVector unclamped = zero.blend(raw, counts);
        VectorMask<Float> clamped = unclamped.compare(GT, Splatting.MAX_ALPHA);
        FloatVector alpha = unclamped.blend(Splatting.MAX_ALPHA, clamped);
        FloatVector weight = alpha.mul(t);
        FloatVector own = dRed.fma(red, dGreen.fma(green, dBlue.mul(blue))).mul(weight);
        behind = behind.sub(own);
        behind.intoArray(p, BEHIND + at);
        t.sub(weight).intoArray(p, TRANSMITTANCE + at);
        FloatVector h = behind.fma(alpha.div(alpha.sub(1f)), own).blend(zero, clamped);
        FloatVector hu = h.mul(u);
        FloatVector hv = h.mul(v);
        sumH = sumH.add(h);
        sumHu = sumHu.add(hu);
        sumHv = sumHv.add(hv);
        sumHuu = hu.fma(u, sumHuu);
        sumHuv = hu.fma(v, sumHuv);
        sumHvv = hv.fma(v, sumHvv);
        sumRed = weight.fma(dRed, sumRed);
        sumGreen = weight.fma(dGreen, sumGreen);
        sumBlue = weight.fma(dBlue, sumBlue);
      }
    }
    int to = i * SUMS * LANES;
    sumH.intoArray(out, to + H * LANES);
    sumHu.intoArray(out, to + HU * LANES);
    sumHv.intoArray(out, to + HV * LANES);
    sumHuu.intoArray(out, to + HUU * LANES);
    sumHuv.intoArray(out, to + HUV * LANES);
    sumHvv.intoArray(out, to + HVV * LANES);
    sumRed.intoArray(out, to + COLOUR * LANES);
    sumGreen.intoArray(out, to + (COLOUR + 1) * LANES);
    sumBlue.intoArray(out, to + (COLOUR + 2) * LANES);
  }
}
