package org.stipple.gs.commands;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.stipple.gs.capture.Capture;
import org.stipple.scene.KdTree;
import org.stipple.scene.Neighbours;
import org.stipple.scene.Parallel;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;

/** A capture with as many points as a benchmark wants, on the same surfaces. */
final class Crowd {
  private Crowd() {}

  /** Each point is one of the capture's, moved to a random place between it and two near ones. */
  static Capture of(Capture capture, int count, Progress progress) {
    PointCloud points = capture.points();
    float[][] given = points.positions();
    KdTree tree = new KdTree(given);
    int[] rows = new int[count];
    Arrays.setAll(rows, row -> (int) ((long) row * points.count() / count));
    float[][] moved = new float[3][count];
    Parallel.forBlocks(
        count,
        "Spreading the points",
        progress,
        (from, to) -> {
          Neighbours near = new Neighbours(8);
          SplittableRandom random = new SplittableRandom(from);
          for (int row = from; row < to; row++) {
            int own = rows[row];
            tree.nearest(given[0][own], given[1][own], given[2][own], near);
            int first = near.row(random.nextInt(near.size()));
            int second = near.row(random.nextInt(near.size()));
            float u = random.nextFloat(0.5f);
            float v = random.nextFloat(0.5f);
            for (int axis = 0; axis < 3; axis++) {
              moved[axis][row] =
                  (1 - u - v) * given[axis][own] + u * given[axis][first] + v * given[axis][second];
            }
          }
        });
    return capture.withPoints(
        points.withTable(points.table().gather(rows).withFloats(PointLayer.XYZ, moved)));
  }
}
