package org.stipple.gs.training;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.stipple.kernels.api.Frame;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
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

  /** A round that gains less than this, in dB, at the full size is the last. */
  private static final double SETTLED = 0.002;

  private Alignment() {}

  /** The best render on the way, which is never worse than the first. */
  static Frame align(SplatDrawer drawer, Camera start, Picture picture) {
    List<Plane> photo = Plane.colours(picture);
    Map<Integer, List<Plane>> photos = new HashMap<>();
    Camera camera = start;
    Frame frame = drawer.draw(camera, true);
    List<Plane> render = Plane.colours(frame, picture);
    Frame best = frame;
    double psnr = Metrics.psnr(render, photo);
    double bestPsnr = psnr;
    for (int level : LEVELS) {
      if (Math.min(camera.width(), camera.height()) >> level >= 8) {
        List<Plane> goal = photos.computeIfAbsent(level, _ -> softened(photo, level));
        camera = camera.withPose(improved(camera, frame, softened(render, level), goal, level));
        frame = drawer.draw(camera, true);
        render = Plane.colours(frame, picture);
        double last = psnr;
        psnr = Metrics.psnr(render, photo);
        best = psnr > bestPsnr ? frame : best;
        bestPsnr = Math.max(psnr, bestPsnr);
        if (level == 0 && Math.abs(psnr - last) < SETTLED) {
          break;
        }
      }
    }
    return best;
  }

  private static Pose improved(
      Camera camera, Frame frame, List<Plane> render, List<Plane> photo, int level) {
    Plane depth =
        reduced(new Plane(frame.width(), frame.height(), frame.planes()[Frame.DEPTH]), level);
    Plane coverage =
        reduced(new Plane(frame.width(), frame.height(), frame.planes()[Frame.COVERAGE]), level);
    DMatrixRMaj system = new DMatrixRMaj(6, 7);
    IntStream.range(1, depth.height - 1)
        .parallel()
        .mapToObj(y -> equations(camera, level, y, render, photo, depth, coverage))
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
    return camera.pose().nudged(step.getData());
  }

  /**
   * One row's normal equations, and their right side, for a shift and a small turn of the world in
   * the camera's frame. The pictures are blurred, so at the full size every other pixel will do.
   */
  private static DMatrixRMaj equations(
      Camera camera,
      int level,
      int y,
      List<Plane> render,
      List<Plane> photo,
      Plane depth,
      Plane coverage) {
    double[] sums = new double[6 * 7];
    double[] row = new double[7];
    int pixel = 1 << level;
    int width = depth.width;
    int stride = level == 0 ? 2 : 1;
    double rayY = ((y + 0.5) * pixel - camera.cy()) / camera.fy();
    for (int channel = 0; channel < 3; channel++) {
      float[] values = render.get(channel).values;
      float[] goal = photo.get(channel).values;
      for (int x = 1 + (y + channel) % stride; x < width - 1; x += stride) {
        int i = y * width + x;
        if (coverage.values[i] >= COVERED) {
          double across = camera.fx() / pixel * (values[i + 1] - values[i - 1]) / 2;
          double down = camera.fy() / pixel * (values[i + width] - values[i - width]) / 2;
          double rayX = ((x + 0.5) * pixel - camera.cx()) / camera.fx();
          double along = -(across * rayX + down * rayY);
          double inverseZ = coverage.values[i] / depth.values[i];
          row[0] = across * inverseZ;
          row[1] = down * inverseZ;
          row[2] = along * inverseZ;
          row[3] = rayY * along - down;
          row[4] = across - rayX * along;
          row[5] = rayX * down - rayY * across;
          row[6] = values[i] - goal[i];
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

  private static List<Plane> softened(List<Plane> colours, int level) {
    return colours.parallelStream().map(plane -> reduced(plane, level).blurred(0.8)).toList();
  }

  private static Plane reduced(Plane plane, int level) {
    return level == 0 ? plane : reduced(plane.halved(), level - 1);
  }
}
