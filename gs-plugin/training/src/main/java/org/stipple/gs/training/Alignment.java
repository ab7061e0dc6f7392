package org.stipple.gs.training;

import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.kernels.api.Frame;
import org.stipple.scene.Camera;
import org.stipple.scene.Pose;

/**
 * Fits a camera's pose to its photo, with the splats frozen. Each round renders, and takes a
 * Gauss-Newton step on the photometric error, for which the render's depth says how a pixel moves
 * with the camera. Rounds go from small, blurred pictures to the full ones.
 */
final class Alignment {
  /** How often the pictures are halved in each round. */
  private static final List<Integer> LEVELS = List.of(3, 3, 2, 2, 2, 1, 1, 1, 0, 0, 0, 0, 0, 0);

  private static final double COVERED = 0.8;

  /** Errors of this size count half, so that what the splats lack does not pull at the pose. */
  private static final double OUTLIER = 0.1;

  private Alignment() {}

  /** The best render on the way, which is never worse than the first. */
  static Frame align(SplatDrawer drawer, Camera start, List<Plane> photo) {
    Camera camera = start;
    Frame frame = drawer.draw(camera, true);
    Frame best = frame;
    double bestPsnr = Metrics.psnr(Plane.colours(frame), photo);
    for (int level : LEVELS) {
      if (Math.min(camera.width(), camera.height()) >> level >= 8) {
        camera = camera.withPose(improved(camera, frame, photo, level));
        frame = drawer.draw(camera, true);
        double psnr = Metrics.psnr(Plane.colours(frame), photo);
        best = psnr > bestPsnr ? frame : best;
        bestPsnr = Math.max(psnr, bestPsnr);
      }
    }
    return best;
  }

  private static Pose improved(Camera camera, Frame frame, List<Plane> photo, int level) {
    Plane depth =
        reduced(new Plane(frame.width(), frame.height(), frame.planes()[Frame.DEPTH]), level);
    Plane coverage =
        reduced(new Plane(frame.width(), frame.height(), frame.planes()[Frame.COVERAGE]), level);
    List<Plane> render = Plane.colours(frame);
    DMatrixRMaj system = new DMatrixRMaj(6, 7);
    IntStream.range(0, 3)
        .parallel()
        .mapToObj(
            channel ->
                equations(
                    camera,
                    level,
                    reduced(render.get(channel), level).blurred(0.8),
                    reduced(photo.get(channel), level).blurred(0.8),
                    depth,
                    coverage))
        .forEachOrdered(part -> CommonOps_DDRM.addEquals(system, part));
    DMatrixRMaj normal = CommonOps_DDRM.extract(system, 0, 6, 0, 6);
    for (int k = 0; k < 6; k++) {
      normal.set(k, k, normal.get(k, k) * 1.0001);
    }
    DMatrixRMaj step = new DMatrixRMaj(6, 1);
    if (!CommonOps_DDRM.solveSPD(normal, CommonOps_DDRM.extract(system, 0, 6, 6, 7), step)
        || MatrixFeatures_DDRM.hasUncountable(step)) {
      return camera.pose();
    }
    Quaterniond turn =
        new Quaterniond(step.get(3) / 2, step.get(4) / 2, step.get(5) / 2, 1).normalize();
    Vector3d translation =
        turn.transform(camera.pose().translation(), new Vector3d())
            .add(step.get(0), step.get(1), step.get(2));
    return new Pose(turn.mul(camera.pose().rotation()), translation);
  }

  /**
   * The normal equations, and their right side, for a shift and a small turn of the world in the
   * camera's frame.
   */
  private static DMatrixRMaj equations(
      Camera camera, int level, Plane render, Plane photo, Plane depth, Plane coverage) {
    double[] sums = new double[6 * 7];
    double[] row = new double[7];
    int pixel = 1 << level;
    int width = render.width;
    float[] values = render.values;
    for (int y = 1; y < render.height - 1; y++) {
      for (int x = 1, i = y * width + 1; x < width - 1; x++, i++) {
        if (coverage.values[i] >= COVERED) {
          double across = camera.fx() / pixel * (values[i + 1] - values[i - 1]) / 2;
          double down = camera.fy() / pixel * (values[i + width] - values[i - width]) / 2;
          double rayX = ((x + 0.5) * pixel - camera.cx()) / camera.fx();
          double rayY = ((y + 0.5) * pixel - camera.cy()) / camera.fy();
          double along = -(across * rayX + down * rayY);
          double inverseZ = coverage.values[i] / depth.values[i];
          row[0] = across * inverseZ;
          row[1] = down * inverseZ;
          row[2] = along * inverseZ;
          row[3] = rayY * along - down;
          row[4] = across - rayX * along;
          row[5] = rayX * down - rayY * across;
          row[6] = values[i] - photo.values[i];
          addOuter(sums, row, 1 / (1 + row[6] * row[6] / (OUTLIER * OUTLIER)));
        }
      }
    }
    return DMatrixRMaj.wrap(6, 7, sums);
  }

  private static void addOuter(double[] sums, double[] row, double weight) {
    for (int m = 0; m < 6; m++) {
      double factor = weight * row[m];
      for (int n = 0; n < 7; n++) {
        sums[7 * m + n] += factor * row[n];
      }
    }
  }

  private static Plane reduced(Plane plane, int level) {
    return level == 0 ? plane : reduced(plane.halved(), level - 1);
  }
}
