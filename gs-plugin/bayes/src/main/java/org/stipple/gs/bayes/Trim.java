package org.stipple.gs.bayes;

import java.util.List;
import java.util.stream.IntStream;
import org.stipple.gs.capture.Capture;
import org.stipple.scene.Camera;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.Projector;

/**
 * Drops class D. A mixture finds four groups even in a clean cloud, so a point of class D stays
 * where nothing else covers its part of some photo.
 */
public final class Trim {
  private Trim() {}

  /** The capture's points must be classified. */
  public static PointCloud apply(Capture capture, BayesSettings settings, Progress progress) {
    PointCloud points = capture.points();
    float[][] positions = points.positions();
    boolean[] outlier = new boolean[points.count()];
    IntStream.range(0, outlier.length)
        .filter(PointClass.D.members(points.table(), settings.tau()))
        .forEach(row -> outlier[row] = true);
    boolean[] needed = new boolean[outlier.length];
    List<Camera> cameras = capture.views().cameras();
    for (int view = 0; view < cameras.size(); view++) {
      progress.advance("Trimming", (double) view / cameras.size());
      markNeeded(
          Surface.grid(capture.local(cameras.get(view)), positions), positions, outlier, needed);
    }
    return points.withTable(points.table().keep(row -> !outlier[row] || needed[row]));
  }

  /**
   * In a cell that holds only outliers, the farthest is kept: strays float in front of surfaces.
   */
  private static void markNeeded(
      Camera grid, float[][] positions, boolean[] outlier, boolean[] needed) {
    Projector projector = new Projector(grid);
    double[] farthest = new double[grid.width() * grid.height()];
    int[] candidate = new int[farthest.length];
    for (int row = 0; row < outlier.length; row++) {
      if (projector.project(positions, row)) {
        double depth = outlier[row] && !needed[row] ? projector.depth() : Double.POSITIVE_INFINITY;
        if (depth > farthest[projector.pixel()]) {
          farthest[projector.pixel()] = depth;
          candidate[projector.pixel()] = row;
        }
      }
    }
    for (int cell = 0; cell < farthest.length; cell++) {
      if (farthest[cell] > 0 && Double.isFinite(farthest[cell])) {
        needed[candidate[cell]] = true;
      }
    }
  }
}
