package org.stipple.gs.training;

import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Camera;
import org.stipple.scene.Similarity;

/**
 * Seats a scene before the capture's own cameras, so that they see it where the refined ones do.
 * Matching the cameras alone is not enough: a row of them can turn inwards together while the scene
 * comes nearer, and the photos hardly tell. All is in the training frame.
 */
final class Seating {
  /** A shift, a turn and the scale's logarithm. */
  private static final int UNKNOWNS = 7;

  private static final int ROUNDS = 6;
  private static final int MOST_VIEWS = 64;

  /** In radians: the error at which a landmark counts half, so that a stray camera has no say. */
  private static final double TOLERANCE = 0.005;

  /** Holds what the pictures leave open, such as the scale about cameras at one spot. */
  private static final double STIFFNESS = 1e-5;

  private Seating() {}

  /** The small map of the scene that does it best, judged by the landmarks. */
  static Similarity of(List<Camera> given, List<Camera> refined, List<Vector3dc> landmarks) {
    Similarity map = Similarity.IDENTITY;
    for (int round = 0; round < ROUNDS; round++) {
      DMatrixRMaj normal = new DMatrixRMaj(UNKNOWNS, UNKNOWNS);
      DMatrixRMaj right = new DMatrixRMaj(UNKNOWNS, 1);
      List<Vector3d> moved = landmarks.stream().map(map::apply).toList();
      for (int view = 0; view < given.size(); view += Math.ceilDiv(given.size(), MOST_VIEWS)) {
        observe(given.get(view), refined.get(view), landmarks, moved, normal, right);
      }
      DMatrixRMaj step = new DMatrixRMaj(UNKNOWNS, 1);
      if (!CommonOps_DDRM.solveSPD(normal, right, step)
          || MatrixFeatures_DDRM.hasUncountable(step)) {
        break;
      }
      double[] by = step.data;
      map =
          map.then(
              new Similarity(
                  StrictMath.exp(by[6]),
                  new Quaterniond(by[3] / 2, by[4] / 2, by[5] / 2, 1).normalize(),
                  new Vector3d(by[0], by[1], by[2])));
    }
    return map;
  }

  private static void observe(
      Camera given,
      Camera refined,
      List<Vector3dc> landmarks,
      List<Vector3d> moved,
      DMatrixRMaj normal,
      DMatrixRMaj right) {
    Matrix4d toGiven = given.pose().matrix();
    Matrix4d toRefined = refined.pose().matrix();
    for (int k = 0; k < landmarks.size(); k++) {
      Vector3d point = moved.get(k);
      Vector3d seen = toGiven.transformPosition(point, new Vector3d());
      Vector3d due = toRefined.transformPosition(landmarks.get(k), new Vector3d());
      double u = refined.fx() * due.x / due.z + refined.cx();
      double v = refined.fy() * due.y / due.z + refined.cy();
      if (!(seen.z > 0 && due.z > 0 && u > 0 && v > 0 && u < given.width() && v < given.height())) {
        continue;
      }
      Vector3d error = given.ray(u, v).sub(seen.x / seen.z, seen.y / seen.z, 1);
      double weight = 1 / (1 + error.lengthSquared() / (TOLERANCE * TOLERANCE));
      for (int axis = 0; axis < 2; axis++) {
        Vector3d slope =
            given
                .pose()
                .rotation()
                .transformInverse(
                    new Vector3d(0, 0, -seen.get(axis) / seen.z).setComponent(axis, 1).div(seen.z));
        Vector3d turn = point.cross(slope, new Vector3d());
        double[] row = {slope.x, slope.y, slope.z, turn.x, turn.y, turn.z, slope.dot(point)};
        for (int m = 0; m < UNKNOWNS; m++) {
          for (int n = 0; n < UNKNOWNS; n++) {
            normal.add(m, n, weight * (row[m] * row[n] + (m == n ? STIFFNESS : 0)));
          }
          right.add(m, 0, weight * row[m] * error.get(axis));
        }
      }
    }
  }
}
