package org.stipple.gs.bayes;

import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.stipple.gs.capture.Capture;
import org.stipple.scene.Camera;
import org.stipple.scene.KdTree;
import org.stipple.scene.Neighbours;
import org.stipple.scene.Parallel;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Progress;
import org.stipple.scene.Projector;

/**
 * The density prior: the logarithm of the number of neighbours within a radius, over its 99th
 * percentile.
 */
final class Density {
  private static final int SPACING_SAMPLES = 20_000;

  /** Those of the usual counts. */
  private static final float[] LOGS = new float[1024];

  static {
    for (int count = 1; count < LOGS.length; count++) {
      LOGS[count] = log(count);
    }
  }

  private Density() {}

  static float[] measure(Capture capture, float[][] p, BayesSettings settings, Progress progress) {
    progress.advance("Finding neighbours", 0);
    KdTree tree = new KdTree(p);
    int[] order = tree.order();
    float[] footprint = new float[order.length];
    if (settings.footprints() && capture.hasPhotos()) {
      footprints(capture, p, footprint);
    } else {
      Arrays.fill(footprint, 1);
    }
    double radius = settings.radius() * medianSpacing(tree, order, p, footprint);
    for (int row = 0; row < footprint.length; row++) {
      footprint[row] = (float) (radius * footprint[row]);
    }
    int[] counts = tree.countWithin(footprint, "Counting neighbours", progress.part(0.3, 1));
    float[] density = new float[counts.length];
    for (int row = 0; row < counts.length; row++) {
      // The count includes the point itself, so a lone one has a density of 0.
      density[row] = counts[row] < LOGS.length ? LOGS[counts[row]] : log(counts[row]);
    }
    return normalise(density, 0.99);
  }

  /** Divides by a percentile and clamps to 1, in place. */
  static float[] normalise(float[] values, double fraction) {
    double top = Percentiles.of(values, fraction);
    for (int i = 0; i < values.length; i++) {
      values[i] = top > 0 ? (float) Math.min(1, values[i] / top) : 0;
    }
    return values;
  }

  /**
   * The size of a pixel at each point, in the view that sees it largest, or else from the nearest
   * camera.
   */
  private static void footprints(Capture capture, float[][] p, float[] footprint) {
    float[] unseen = new float[footprint.length];
    Arrays.fill(footprint, Float.POSITIVE_INFINITY);
    Arrays.fill(unseen, Float.POSITIVE_INFINITY);
    List<Camera> cameras = capture.views().cameras().stream().map(capture::local).toList();
    Parallel.forBlocks(
        footprint.length,
        "",
        Progress.NONE,
        (from, to) -> {
          for (Camera camera : cameras) {
            Projector projector = new Projector(camera);
            Vector3d centre = camera.pose().centre();
            // Networks see every photo at one size, whatever its own.
            double pixel = Math.max(camera.width(), camera.height()) / camera.fx();
            for (int row = from; row < to; row++) {
              if (projector.project(p, row)) {
                footprint[row] = Math.min(footprint[row], (float) (pixel * projector.depth()));
              } else {
                unseen[row] =
                    Math.min(
                        unseen[row],
                        (float) (pixel * centre.distance(p[0][row], p[1][row], p[2][row])));
              }
            }
          }
          for (int row = from; row < to; row++) {
            footprint[row] = Float.isFinite(footprint[row]) ? footprint[row] : unseen[row];
          }
        });
  }

  /** In footprints. Points that only have copies of themselves near are passed over. */
  private static double medianSpacing(KdTree tree, int[] order, float[][] p, float[] footprint) {
    Neighbours near = new Neighbours(4);
    int samples = Math.min(order.length, SPACING_SAMPLES);
    double median =
        Percentiles.of(
            samples,
            sample -> {
              int row = order[(int) ((long) sample * order.length / samples)];
              tree.nearest(p[0][row], p[1][row], p[2][row], near);
              return near.spacing() > 0 ? near.spacing() / footprint[row] : Double.NaN;
            },
            0.5);
    return Double.isNaN(median) ? 0 : median;
  }

  private static float log(int count) {
    return (float) StrictMath.log(count);
  }
}
