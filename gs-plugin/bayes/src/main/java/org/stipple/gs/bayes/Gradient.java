package org.stipple.gs.bayes;

import java.util.Arrays;
import java.util.List;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.View;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.Projector;

/**
 * The gradient prior: colour and depth gradients, mixed equally, over the views where a point's
 * depth agrees.
 */
final class Gradient {
  /** Each gradient counts in full from this percentile of its view on. */
  static final double FULL = 0.95;

  private Gradient() {}

  static float[] measure(
      Capture capture, float[][] positions, float[] density, boolean mean, Progress progress) {
    float[] sum = new float[density.length];
    int[] agreeing = new int[density.length];
    List<View> views = capture.views().list();
    int batch = Runtime.getRuntime().availableProcessors();
    for (int first = 0; first < views.size(); first += batch) {
      progress.advance("Measuring gradients", (double) first / views.size());
      // In parallel, but added in order, so that the sum is always the same.
      for (float[] seen :
          views.subList(first, Math.min(views.size(), first + batch)).parallelStream()
              .map(view -> inView(capture, view, positions, density))
              .toList()) {
        for (int row = 0; row < sum.length; row++) {
          if (!Float.isNaN(seen[row])) {
            sum[row] += seen[row];
            agreeing[row]++;
          }
        }
      }
    }
    // Most of a picture is flat. The root spreads those points out, which suits Gaussian
    // components.
    for (int row = 0; row < sum.length; row++) {
      sum[row] = (float) Math.sqrt(mean ? sum[row] / Math.max(1, agreeing[row]) : sum[row]);
    }
    return Density.normalise(sum, 0.99);
  }

  /** Each point's gradient in one view, or NaN where its depth does not agree. */
  private static float[] inView(Capture capture, View view, float[][] positions, float[] density) {
    Surface surface = Surface.of(capture, view, positions, density);
    float[] depth = Density.normalise(surface.depthGradient(), FULL);
    Picture photo = view.picture(Surface.SIZE);
    float[] colour = Density.normalise(colourGradient(photo), FULL);
    Projector onSurface = new Projector(surface.camera);
    Projector onPhoto = new Projector(capture.local(view.camera()));
    float[] seen = new float[density.length];
    Arrays.fill(seen, Float.NaN);
    for (int row = 0; row < seen.length; row++) {
      if (onSurface.project(positions, row)
          && surface.agrees(onSurface)
          && onPhoto.project(positions, row)) {
        seen[row] =
            (colour[onPhoto.pixel(photo.width(), photo.height())] + depth[onSurface.pixel()]) / 2;
      }
    }
    return seen;
  }

  /** Central differences in all three channels. */
  private static float[] colourGradient(Picture photo) {
    int width = photo.width();
    float[] gradient = new float[width * photo.height()];
    for (int y = 0; y < photo.height(); y++) {
      for (int x = 0; x < width; x++) {
        int squares = 0;
        for (int channel = 0; channel < 3; channel++) {
          int across =
              photo.channel(Math.min(width - 1, x + 1), y, channel)
                  - photo.channel(Math.max(0, x - 1), y, channel);
          int down =
              photo.channel(x, Math.min(photo.height() - 1, y + 1), channel)
                  - photo.channel(x, Math.max(0, y - 1), channel);
          squares += across * across + down * down;
        }
        gradient[y * width + x] = (float) Math.sqrt(squares);
      }
    }
    return gradient;
  }
}
