package org.stipple.gs.stereo;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.stipple.scene.Camera;

/**
 * Bundle adjustment: moves the cameras, and scales their focal lengths, until the tracks meet. Each
 * is also drawn to where the capture had it, which fixes the frame and holds a camera with no
 * tracks.
 */
final class Bundle {
  /**
   * A shift and a small turn of the world in the camera's frame, and the focal length's logarithm.
   */
  static final int UNKNOWNS = 7;

  private static final int ROUNDS = 8;

  /** A track's equations take up to 34 KB, so only this many exist at a time. */
  private static final int BATCH = 128;

  /** In pixels: the noise of a sighting, and the error at which it counts half. */
  static final double NOISE = 0.4;

  /**
   * How far a pose, in radians and in the scene's depth, and a focal length are expected to be off.
   */
  private static final double POSE_ERROR = 0.005;

  private static final double FOCAL_ERROR = 0.003;

  private static final double RIGID = 1e10;

  private final List<Camera> cameras;
  private final double[] stiffness = new double[UNKNOWNS];

  /** How far each unknown has gone from the capture's value. */
  private final double[] moved;

  Bundle(List<Camera> cameras, boolean focals) {
    this.cameras = new ArrayList<>(cameras);
    moved = new double[UNKNOWNS * cameras.size()];
    Arrays.fill(stiffness, 1 / (POSE_ERROR * POSE_ERROR));
    stiffness[UNKNOWNS - 1] = focals ? 1 / (FOCAL_ERROR * FOCAL_ERROR) : RIGID * RIGID;
  }

  List<Camera> cameras() {
    return List.copyOf(cameras);
  }

  /** Gauss-Newton steps, with each track's nearness eliminated. */
  void adjust(List<Track> tracks, List<Sight> sights) {
    double[] nearness = tracks.stream().mapToDouble(Track::nearness).toArray();
    for (int round = 0; round < ROUNDS; round++) {
      List<Camera> sized =
          IntStream.range(0, cameras.size())
              .mapToObj(view -> sights.get(view).with(cameras.get(view)).camera)
              .toList();
      DMatrixRMaj normal = new DMatrixRMaj(moved.length, moved.length);
      DMatrixRMaj right = new DMatrixRMaj(moved.length, 1);
      for (int k = 0; k < moved.length; k++) {
        normal.set(k, k, stiffness[k % UNKNOWNS]);
        right.set(k, -stiffness[k % UNKNOWNS] * moved[k]);
      }
      // The mean focal length stays: few views fix it badly, and other cameras of the capture keep
      // theirs.
      for (int m = UNKNOWNS - 1; m < moved.length; m += UNKNOWNS) {
        for (int n = UNKNOWNS - 1; n < moved.length; n += UNKNOWNS) {
          normal.add(m, n, RIGID);
          right.add(m, 0, -RIGID * moved[n]);
        }
      }
      double width = NOISE * Math.max(1, 4 - round);
      List<ToDoubleFunction<DMatrixRMaj>> nearnessSteps = new ArrayList<>();
      for (int first = 0; first < tracks.size(); first += BATCH) {
        for (Equations equations :
            IntStream.range(first, Math.min(tracks.size(), first + BATCH))
                .parallel()
                .mapToObj(k -> new Equations(tracks.get(k), nearness[k], sized, width))
                .toList()) {
          equations.addTo(normal, right);
          nearnessSteps.add(equations.nearnessStep());
        }
      }
      DMatrixRMaj step = new DMatrixRMaj(moved.length, 1);
      if (!CommonOps_DDRM.solveSPD(normal, right, step)
          || MatrixFeatures_DDRM.hasUncountable(step)) {
        return;
      }
      Arrays.setAll(nearness, k -> nearness[k] + nearnessSteps.get(k).applyAsDouble(step));
      for (int view = 0; view < cameras.size(); view++) {
        move(view, Arrays.copyOfRange(step.data, UNKNOWNS * view, UNKNOWNS * (view + 1)));
      }
    }
  }

  private void move(int view, double[] step) {
    Camera old = cameras.get(view);
    double zoom = StrictMath.exp(step[6]);
    cameras.set(view, old.withPose(old.pose().nudged(step)).zoomed(zoom));
    for (int k = 0; k < UNKNOWNS; k++) {
      moved[UNKNOWNS * view + k] += step[k];
    }
  }
}
