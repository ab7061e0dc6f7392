package org.stipple.gs.stereo;

import static org.stipple.gs.stereo.Bundle.NOISE;
import static org.stipple.gs.stereo.Bundle.UNKNOWNS;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.ejml.data.DMatrixRMaj;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Camera;

/**
 * One track's normal equations: its own camera's unknowns, each partner's, its nearness, the error.
 */
final class Equations {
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
                    * (k < UNKNOWNS ? track.view() : track.sightings().get(k / UNKNOWNS - 1).view())
                + k % UNKNOWNS);
    sums = new double[last + 1][last + 2];
    sums[last][last] = 1;
    for (int k = 0; k < track.sightings().size(); k++) {
      observe(track, k, nearness, sized, width);
    }
  }

  private void observe(Track track, int index, double nearness, List<Camera> sized, double width) {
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
      int start = normal.getIndex(unknowns[m], 0);
      for (int n = 0; n < last; n++) {
        normal.data[start + unknowns[n]] += sums[m][n] - share * sums[last][n];
      }
      right.add(unknowns[m], 0, sums[m][last + 1] - share * sums[last][last + 1]);
    }
  }

  /** All that is needed of them once the cameras' step is known. */
  ToDoubleFunction<DMatrixRMaj> nearnessStep() {
    int[] own = unknowns;
    double[] row = sums[last];
    return step -> {
      double rest = row[own.length + 1];
      for (int n = 0; n < own.length; n++) {
        rest -= row[n] * step.get(own[n]);
      }
      return rest / row[own.length];
    };
  }
}
