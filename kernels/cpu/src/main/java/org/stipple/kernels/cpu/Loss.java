package org.stipple.kernels.cpu;

import java.util.Arrays;
import org.stipple.kernels.api.Target;

/** Compares a view's passes with its target, and writes their gradients. */
final class Loss {
  /** A band repeats 24 rows of its neighbours' work, so it should not be much lower than this. */
  private static final int MIN_BAND_ROWS = 32;

  private final Workers workers;
  private final Pass colour;
  private final LossBand[] bands;
  private final double[][] rowLoss = new double[3][0];
  private final Workers.Task band = this::band;
  private int[] photo = new int[0];
  private float ssimWeight;
  private int bandRows;

  Loss(Workers workers, Pass colour) {
    this.workers = workers;
    this.colour = colour;
    bands = new LossBand[workers.count()];
    Arrays.setAll(bands, _ -> new LossBand());
  }

  double ofColour(int[] rgb, float weightOfSsim) {
    photo = rgb;
    ssimWeight = weightOfSsim;
    int height = colour.image.height;
    colour.gradient.resize(colour.image.width, height);
    if (rowLoss[0].length < height) {
      Arrays.setAll(rowLoss, _ -> new double[height]);
    }
    bandRows = Math.max(MIN_BAND_ROWS, Math.ceilDiv(height, workers.count()));
    workers.forEach(3 * Math.ceilDiv(height, bandRows), band);
    colour.gradient.clearPadding();
    double loss = 0;
    for (double[] rows : rowLoss) {
      for (int y = 0; y < height; y++) {
        loss += rows[y];
      }
    }
    return loss;
  }

  /** The pass's first two channels are depth and coverage. */
  static double ofDepth(Pass pass, Target.Depth target, float weight) {
    Image image = pass.image;
    pass.gradient.resize(image.width, image.height);
    float share = weight / image.width / image.height;
    double loss = 0;
    for (int y = 0; y < image.height; y++) {
      for (int x = 0, at = y * image.stride; x < image.width; x++, at++) {
        float factor = share * target.weight()[y * image.width + x];
        float z = factor > 0 ? target.z()[y * image.width + x] : 0;
        float error = image.planes[0][at] - image.planes[1][at] * z;
        loss += factor * Math.abs(error);
        pass.gradient.planes[0][at] = factor * Math.signum(error);
        pass.gradient.planes[1][at] = -z * factor * Math.signum(error);
      }
    }
    pass.gradient.clearPadding();
    return loss;
  }

  private void band(int item, int worker) {
    int from = item / 3 * bandRows;
    int channel = item % 3;
    bands[worker].run(
        colour,
        photo,
        channel,
        from,
        Math.min(colour.image.height, from + bandRows),
        ssimWeight,
        rowLoss[channel]);
  }
}
