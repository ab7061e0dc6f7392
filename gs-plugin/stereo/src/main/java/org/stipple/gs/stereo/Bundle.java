package org.stipple.gs.stereo;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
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
  private static final int UNKNOWNS = 7;

  private static final int ROUNDS = 8;

  /** In pixels: the noise of a sighting, and the error at which it counts half. */
  private static final double NOISE = 0.4;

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
      List<Equations> all =
          IntStream.range(0, tracks.size())
              .parallel()
              .mapToObj(k -> new Equations(tracks.get(k), nearness[k], sized, width))
              .toList();
      all.forEach(equations -> equations.addTo(normal, right));
      DMatrixRMaj step = new DMatrixRMaj(moved.length, 1);
      if (!CommonOps_DDRM.solveSPD(normal, right, step)
          || MatrixFeatures_DDRM.hasUncountable(step)) {
        return;
      }
      Arrays.setAll(nearness, k -> nearness[k] + all.get(k).nearnessStep(step));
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

  /**
   * One track's normal equations: its own camera's unknowns, each partner's, its nearness, the
   * error.
   */
  private final class Equations {
    private final int[] unknowns;
    private final int last;
    private final double[][] sums;

    Equations(Track track, double nearness, List<Camera> sized, double width) {
      last = UNKNOWNS * (1 + track.sightings().size());
      unknowns = new int[last];
      Arrays.setAll(
          unknowns,
          k ->
              UNKNOWNS
                      * (k < UNKNOWNS
                          ? track.view()
                          : track.sightings().get(k / UNKNOWNS - 1).view())
                  + k % UNKNOWNS);
      sums = new double[last + 1][last + 2];
      sums[last][last] = 1;
      for (int k = 0; k < track.sightings().size(); k++) {
        observe(track, k, nearness, sized, width);
      }
    }

    private void observe(
        Track track, int index, double nearness, List<Camera> sized, double width) {
      Track.Sighting sighting = track.sightings().get(index);
      Camera own = sized.get(track.view());
      Camera other = sized.get(sighting.view());
      Matrix4d relative = other.pose().matrix().mul(own.pose().matrix().invertAffine());
      Vector3d shift = relative.getTranslation(new Vector3d());
      Vector3d ray = own.ray(track.u(), track.v());
      Vector3d q = relative.transformDirection(ray, new Vector3d()).fma(nearness, shift);
      double[] place = {other.fx() * q.x / q.z, other.fy() * q.y / q.z};
      double[] error = {sighting.u() - other.cx() - place[0], sighting.v() - other.cy() - place[1]};
      double weight =
          1 / (NOISE * NOISE) / (1 + (error[0] * error[0] + error[1] * error[1]) / (width * width));
      Matrix3d back = relative.get3x3(new Matrix3d()).transpose();
      for (int axis = 0; axis < 2 && q.z > 0; axis++) {
        Vector3d slope =
            new Vector3d(0, 0, -place[axis])
                .setComponent(axis, axis == 0 ? other.fx() : other.fy())
                .div(q.z);
        Vector3d ownSlope = back.transform(slope, new Vector3d()).negate();
        double[] row = new double[last + 2];
        put(row, 0, ownSlope, ray, nearness, ownSlope.x * ray.x + ownSlope.y * ray.y);
        put(row, UNKNOWNS * (index + 1), slope, q, nearness, place[axis]);
        row[last] = slope.dot(shift);
        row[last + 1] = error[axis];
        for (int m = 0; m <= last; m++) {
          for (int n = 0; n < row.length && row[m] != 0; n++) {
            sums[m][n] += weight * row[m] * row[n];
          }
        }
      }
    }

    private static void put(
        double[] row, int at, Vector3dc slope, Vector3dc point, double nearness, double zoom) {
      Vector3d turn = point.cross(slope, new Vector3d());
      for (int k = 0; k < 3; k++) {
        row[at + k] = nearness * slope.get(k);
        row[at + 3 + k] = turn.get(k);
      }
      row[at + 6] = zoom;
    }

    void addTo(DMatrixRMaj normal, DMatrixRMaj right) {
      for (int m = 0; m < last; m++) {
        double share = sums[m][last] / sums[last][last];
        for (int n = 0; n < last; n++) {
          normal.add(unknowns[m], unknowns[n], sums[m][n] - share * sums[last][n]);
        }
        right.add(unknowns[m], 0, sums[m][last + 1] - share * sums[last][last + 1]);
      }
    }

    double nearnessStep(DMatrixRMaj step) {
      double rest = sums[last][last + 1];
      for (int n = 0; n < last; n++) {
        rest -= sums[last][n] * step.get(unknowns[n]);
      }
      return rest / sums[last][last];
    }
  }
}
