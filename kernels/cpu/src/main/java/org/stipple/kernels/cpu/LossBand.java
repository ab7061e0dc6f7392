package org.stipple.kernels.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static org.stipple.kernels.cpu.Lanes.FLOATS;
import static org.stipple.kernels.cpu.Lanes.INTS;
import static org.stipple.kernels.cpu.Lanes.LANES;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/**
 * L1 and SSIM with their gradient, for a band of rows in one channel. Rows stream through both
 * blurs, so no picture-sized intermediate exists. With x the render and y the photo, SSIM needs the
 * blurred x, y, x² + y² and xy, and its gradient needs its blurred derivatives by the first and the
 * last two.
 */
final class LossBand {
  private static final float C1 = 1e-4f;
  private static final float C2 = 9e-4f;

  private final Blur meanX = new Blur();
  private final Blur meanY = new Blur();
  private final Blur squares = new Blur();
  private final Blur product = new Blur();
  private final Blur dMean = new Blur();
  private final Blur dSquares = new Blur();
  private final Blur dProduct = new Blur();
  private final Blur[] moments = {meanX, meanY, squares, product};
  private final Blur[] derivatives = {dMean, dSquares, dProduct};
  private final float[] laneSums = new float[LANES];

  /** 1 for the columns of the picture, and 0 for the padding. */
  private float[] inside = new float[0];

  private int[] packed = new int[0];
  private float[] photoRow = new float[0];
  private int width;

  /** Writes the gradient of rows {@code from..to}, and each one's share of the loss. */
  void run(
      Pass pass, int[] photo, int channel, int from, int to, float ssimWeight, double[] rowLoss) {
    Image image = pass.image;
    begin(image);
    float[] render = image.planes[channel];
    float share = (float) (1 / (3.0 * image.width * image.height));
    int groups = Math.ceilDiv(to - from, Blur.GROUP);
    for (int group = 0; group < groups + 2 * Blur.DELAY; group++) {
      for (int row = 0; row < Blur.GROUP; row++) {
        int y = from - 2 * Blur.RADIUS + Blur.GROUP * group + row;
        boolean exists = y >= 0 && y < image.height;
        if (exists) {
          unpack(photo, y, image.width, channel);
          products(render, y * image.stride);
        }
        push(moments, group, row, exists);
      }
      int second = group - Blur.DELAY;
      if (second >= 0) {
        pull(moments, second);
        for (int row = 0; row < Blur.GROUP; row++) {
          int y = from - Blur.RADIUS + Blur.GROUP * second + row;
          boolean exists = y >= 0 && y < image.height;
          double similarity = exists ? similarity(row) : 0;
          if (y >= from && y < to) {
            rowLoss[y] = ssimWeight * share * (image.width - similarity);
          }
          push(derivatives, second, row, exists);
        }
      }
      int third = second - Blur.DELAY;
      if (third >= 0) {
        pull(derivatives, third);
        for (int row = 0, y = from + Blur.GROUP * third; row < Blur.GROUP && y < to; row++, y++) {
          unpack(photo, y, image.width, channel);
          float l1 = (1 - ssimWeight) * share;
          rowLoss[y] +=
              l1
                  * gradient(
                      render,
                      pass.gradient.planes[channel],
                      y * image.stride,
                      row,
                      l1,
                      -ssimWeight * share);
        }
      }
    }
  }

  private void begin(Image image) {
    width = Math.ceilDiv(image.width, LANES) * LANES;
    if (inside.length < width) {
      inside = new float[width];
      packed = new int[width];
      photoRow = new float[width];
    }
    Arrays.fill(inside, 0, image.width, 1);
    Arrays.fill(inside, image.width, width, 0);
    Arrays.fill(packed, 0);
    for (Blur blur : moments) {
      blur.begin(width);
    }
    for (Blur blur : derivatives) {
      blur.begin(width);
    }
  }

  private static void push(Blur[] blurs, int group, int row, boolean exists) {
    for (Blur blur : blurs) {
      if (!exists) {
        Arrays.fill(blur.input, 0);
      }
      blur.push(group, row);
    }
  }

  private static void pull(Blur[] blurs, int group) {
    for (Blur blur : blurs) {
      blur.pull(group);
    }
  }

  private void unpack(int[] photo, int y, int pixels, int channel) {
    System.arraycopy(photo, y * pixels, packed, 0, pixels);
    for (int x = 0; x < width; x += LANES) {
      IntVector value =
          IntVector.fromArray(INTS, packed, x).lanewise(LSHR, 16 - 8 * channel).and(0xff);
      value.convert(I2F, 0).reinterpretAsFloats().mul(1 / 255f).intoArray(photoRow, x);
    }
  }

  private void products(float[] render, int start) {
    float[] xs = meanX.input;
    float[] ys = meanY.input;
    float[] sums = squares.input;
    float[] crosses = product.input;
    for (int i = 0; i < width; i += LANES) {
      FloatVector x = fromArray(FLOATS, render, start + i).mul(fromArray(FLOATS, inside, i));
      FloatVector y = fromArray(FLOATS, photoRow, i);
      x.intoArray(xs, Blur.PAD + i);
      y.intoArray(ys, Blur.PAD + i);
      x.fma(x, y.mul(y)).intoArray(sums, Blur.PAD + i);
      x.mul(y).intoArray(crosses, Blur.PAD + i);
    }
  }

  /** Writes half of each derivative of a row's SSIM, and returns the row's sum. */
  private double similarity(int row) {
    FloatVector sum = broadcast(FLOATS, 0f);
    for (int i = 0; i < width; i += LANES) {
      int at = Blur.GROUP * i + row * LANES;
      FloatVector x = fromArray(FLOATS, meanX.output, at);
      FloatVector y = fromArray(FLOATS, meanY.output, at);
      FloatVector meanProduct = x.mul(y);
      FloatVector meanSquares = x.fma(x, y.mul(y));
      FloatVector a = meanProduct.fma(2f, C1);
      FloatVector b = fromArray(FLOATS, product.output, at).sub(meanProduct).fma(2f, C2);
      FloatVector c = meanSquares.add(C1);
      FloatVector d = fromArray(FLOATS, squares.output, at).sub(meanSquares).add(C2);
      FloatVector inverse = fromArray(FLOATS, inside, i).div(c.mul(d));
      FloatVector ssim = a.mul(b).mul(inverse);
      sum = sum.add(ssim);
      y.fma(b.sub(a), x.mul(ssim).mul(c.sub(d))).mul(inverse).intoArray(dMean.input, Blur.PAD + i);
      ssim.mul(c).mul(inverse).intoArray(dSquares.input, Blur.PAD + i);
      a.mul(inverse).intoArray(dProduct.input, Blur.PAD + i);
    }
    sum.intoArray(laneSums, 0);
    return Lanes.sum(laneSums, 0);
  }

  /** Writes a row of the gradient, and returns the row's sum of absolute errors. */
  private double gradient(
      float[] render, float[] gradient, int start, int row, float l1, float ssim) {
    FloatVector sum = broadcast(FLOATS, 0f);
    for (int i = 0; i < width; i += LANES) {
      int at = Blur.GROUP * i + row * LANES;
      FloatVector x = fromArray(FLOATS, render, start + i);
      FloatVector y = fromArray(FLOATS, photoRow, i);
      FloatVector half =
          y.fma(fromArray(FLOATS, dProduct.output, at), fromArray(FLOATS, dMean.output, at))
              .sub(x.mul(fromArray(FLOATS, dSquares.output, at)));
      FloatVector error = x.sub(y).mul(fromArray(FLOATS, inside, i));
      FloatVector sign =
          broadcast(FLOATS, 0f).blend(l1, error.compare(GT, 0f)).blend(-l1, error.lt(0f));
      half.fma(broadcast(FLOATS, 2 * ssim), sign).intoArray(gradient, start + i);
      sum = sum.add(error.abs());
    }
    sum.intoArray(laneSums, 0);
    return Lanes.sum(laneSums, 0);
  }
}
