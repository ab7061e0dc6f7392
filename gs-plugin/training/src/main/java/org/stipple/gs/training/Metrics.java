package org.stipple.gs.training;

import java.util.List;
import java.util.stream.IntStream;

/** How like a photo a render is. */
final class Metrics {
  private static final double SIGMA = 1.5;
  private static final int RADIUS = 5;

  private Metrics() {}

  /** In dB, at most 100. */
  static double psnr(List<Plane> render, List<Plane> photo) {
    double squares = 0;
    for (int channel = 0; channel < 3; channel++) {
      float[] x = render.get(channel).values;
      float[] y = photo.get(channel).values;
      for (int i = 0; i < x.length; i++) {
        squares += (x[i] - y[i]) * (x[i] - y[i]);
      }
    }
    return -10 * Math.log10(Math.max(1e-10, squares / 3 / render.getFirst().values.length));
  }

  /**
   * The mean over the pixels whose window lies inside the picture, or over all of a smaller
   * picture.
   */
  static double ssim(List<Plane> render, List<Plane> photo) {
    return IntStream.range(0, 3)
        .parallel()
        .mapToDouble(channel -> ssim(render.get(channel), photo.get(channel)))
        .boxed()
        .toList()
        .stream()
        .mapToDouble(value -> value / 3)
        .sum();
  }

  private static double ssim(Plane x, Plane y) {
    float[] meanX = x.blurred(SIGMA).values;
    float[] meanY = y.blurred(SIGMA).values;
    float[] xx = x.times(x).blurred(SIGMA).values;
    float[] yy = y.times(y).blurred(SIGMA).values;
    float[] xy = x.times(y).blurred(SIGMA).values;
    int border = Math.min(x.width, x.height) > 2 * RADIUS ? RADIUS : 0;
    double sum = 0;
    for (int row = border; row < x.height - border; row++) {
      for (int i = row * x.width + border; i < (row + 1) * x.width - border; i++) {
        double product = (double) meanX[i] * meanY[i];
        double squares = (double) meanX[i] * meanX[i] + (double) meanY[i] * meanY[i];
        sum +=
            (2 * product + 1e-4)
                / (squares + 1e-4)
                * (2 * (xy[i] - product) + 9e-4)
                / (xx[i] + yy[i] - squares + 9e-4);
      }
    }
    return sum / (x.width - 2 * border) / (x.height - 2 * border);
  }
}
