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

  private static final int TRANSMITTANCE = 3 * Tiles.PLANE;

  /** Minus the dot product of the loss's gradient with the colour that is still to be blended. */
  private static final int BEHIND = 4 * Tiles.PLANE;

  /** The loss's gradient in three channels, then the two planes above, in block order. */
  private final float[] pixels = new float[5 * Tiles.PLANE];

  private final float[] alphas = new float[Tiles.PLANE];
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
          gradient.planes[channel], corner, image.stride, pixels, channel * Tiles.PLANE);
      Tiles.fromPlane(image.planes[channel], corner, image.stride, pixels, TRANSMITTANCE);
      startBehind(pixels, channel * Tiles.PLANE);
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
        alphas(batch.fields, i, masks[i], alphas);
        blend(batch.fields, i, masks[i], pixels, alphas, vectors);
      }
      LaneSums.reduce(vectors, size * SUMS);
      for (int i = 0; i < size; i++) {
        whiten(batch.fields, i, vectors, pairSums, pairs[i] * SUMS);
      }
    }
  }

  private static void startBehind(float[] p, int gradient) {
    for (int at = 0; at < Tiles.PIXELS; at += LANES) {
      fromArray(FLOATS, p, gradient + at)
          .neg()
          .fma(fromArray(FLOATS, p, TRANSMITTANCE + at), fromArray(FLOATS, p, BEHIND + at))
          .intoArray(p, BEHIND + at);
    }
  }

  /** A loop of its own, since with the next one it would need more registers than there are. */
  private static void alphas(float[] f, int i, long blocks, float[] alphas) {
    FloatVector a = broadcast(FLOATS, f[Batch.A + i]);
    FloatVector b = broadcast(FLOATS, f[Batch.B + i]);
    FloatVector c = broadcast(FLOATS, f[Batch.C + i]);
    FloatVector u0 = broadcast(FLOATS, f[Batch.U0 + i]);
    FloatVector v0 = broadcast(FLOATS, f[Batch.V0 + i]);
    FloatVector level = broadcast(FLOATS, f[Batch.LEVEL + i]);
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

        broadcast(FLOATS, 0f)
            .blend(alpha, counts)
            .intoArray(alphas, block * Tiles.BLOCK_PIXELS + lane);
      }
    }
  }

  /** Leaves the sums over x and y, in place of u and v, as a vector each. */
  private static void blend(float[] f, int i, long blocks, float[] p, float[] alphas, float[] out) {
    FloatVector zero = broadcast(FLOATS, 0f);
    FloatVector red = broadcast(FLOATS, f[Batch.CHANNELS + i]);
    FloatVector green = broadcast(FLOATS, f[Batch.CHANNELS + Batch.SIZE + i]);
    FloatVector blue = broadcast(FLOATS, f[Batch.CHANNELS + 2 * Batch.SIZE + i]);
    FloatVector sumH = zero;
    FloatVector sumX = zero;
    FloatVector sumY = zero;
    FloatVector sumXx = zero;
    FloatVector sumXy = zero;
    FloatVector sumYy = zero;
    FloatVector sumRed = zero;
    FloatVector sumGreen = zero;
    FloatVector sumBlue = zero;
    for (long left = blocks; left != 0; left &= left - 1) {
      int block = Long.numberOfTrailingZeros(left) & 63;
      for (int lane = 0; lane < Tiles.BLOCK_PIXELS; lane += LANES) {

        int at = block * Tiles.BLOCK_PIXELS + lane;
        FloatVector alpha = fromArray(FLOATS, alphas, at);
        FloatVector t = fromArray(FLOATS, p, TRANSMITTANCE + at);
        FloatVector dRed = fromArray(FLOATS, p, at);
        FloatVector dGreen = fromArray(FLOATS, p, Tiles.PLANE + at);
        FloatVector dBlue = fromArray(FLOATS, p, 2 * Tiles.PLANE + at);
        FloatVector weight = zero.blend(alpha, t.compare(GE, Splatting.MIN_TRANSMITTANCE)).mul(t);
        FloatVector own = dRed.fma(red, dGreen.fma(green, dBlue.mul(blue))).mul(weight);
        FloatVector behind = fromArray(FLOATS, p, BEHIND + at).add(own);
        t = t.sub(weight);
        behind.intoArray(p, BEHIND + at);
        t.intoArray(p, TRANSMITTANCE + at);
        // weight / t is now alpha / (1 - alpha). A clamped alpha has no gradient.
        FloatVector h = zero.blend(behind.fma(weight.div(t), own), alpha.lt(Splatting.MAX_ALPHA));
        FloatVector x = fromArray(FLOATS, Tiles.PLACES, Tiles.xOf(block) + lane);
        FloatVector y = fromArray(FLOATS, Tiles.PLACES, Tiles.yOf(block) + lane);
        FloatVector hx = h.mul(x);
        FloatVector hy = h.mul(y);
        sumH = sumH.add(h);
        sumX = sumX.add(hx);
        sumY = sumY.add(hy);
        sumXx = hx.fma(x, sumXx);
        sumXy = hx.fma(y, sumXy);
        sumYy = hy.fma(y, sumYy);
        sumRed = weight.fma(dRed, sumRed);
        sumGreen = weight.fma(dGreen, sumGreen);
        sumBlue = weight.fma(dBlue, sumBlue);
      }
    }
    int to = i * SUMS * LANES;
    sumH.intoArray(out, to + H * LANES);
    sumX.intoArray(out, to + HU * LANES);
    sumY.intoArray(out, to + HV * LANES);
    sumXx.intoArray(out, to + HUU * LANES);
    sumXy.intoArray(out, to + HUV * LANES);
    sumYy.intoArray(out, to + HVV * LANES);
    sumRed.intoArray(out, to + COLOUR * LANES);
    sumGreen.intoArray(out, to + (COLOUR + 1) * LANES);
    sumBlue.intoArray(out, to + (COLOUR + 2) * LANES);
  }

  /**
   * Turns a splat's sums over x and y into sums over u and v, which mean the same in every tile.
   */
  private static void whiten(float[] f, int i, float[] sums, float[] out, int to) {
    int from = i * SUMS;
    float a = f[Batch.A + i];
    float b = f[Batch.B + i];
    float c = f[Batch.C + i];
    float u0 = f[Batch.U0 + i];
    float v0 = f[Batch.V0 + i];
    float h = sums[from + H];
    float x = sums[from + HU];
    float y = sums[from + HV];
    float xy = sums[from + HUV];
    float yy = sums[from + HVV];
    float u = a * x + b * y + u0 * h;
    float v = c * y + v0 * h;
    float ux = a * sums[from + HUU] + b * xy + u0 * x;
    float uy = a * xy + b * yy + u0 * y;
    out[to + H] = h;
    out[to + HU] = u;
    out[to + HV] = v;
    out[to + HUU] = a * ux + b * uy + u0 * u;
    out[to + HUV] = c * uy + v0 * u;
    out[to + HVV] = c * (c * yy + v0 * y) + v0 * v;
    out[to + COLOUR] = sums[from + COLOUR];
    out[to + COLOUR + 1] = sums[from + COLOUR + 1];
    out[to + COLOUR + 2] = sums[from + COLOUR + 2];
  }
}
