package org.stipple.gs.training;

import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.SingularValueDecomposition_F64;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.gs.capture.Capture;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Pose;
import org.stipple.scene.Similarity;

/**
 * The frame that training works in, so that no result depends on the capture's unit or place: the
 * cameras' mean is the origin, and the median distance from there to the points is 1.
 *
 * @param fromCapture takes positions as the capture's columns have them into the frame
 * @param poses the views' first poses in the frame
 */
record TrainingFrame(Similarity fromCapture, List<Pose> poses) {
  /** Cameras that stand closer together than this say little about scale. */
  private static final double LEAST_SPREAD = 0.01;

  static TrainingFrame of(Capture capture) {
    List<Pose> poses =
        capture.views().cameras().stream().map(camera -> capture.local(camera).pose()).toList();
    Vector3d centre = meanCentre(poses);
    float[][] p = capture.points().positions();
    double distance =
        Percentiles.of(p[0].length, row -> centre.distance(p[0][row], p[1][row], p[2][row]), 0.5);
    double scale = distance > 0 ? 1 / distance : 1;
    Similarity map = new Similarity(scale, new Quaterniond(), centre.mul(-scale, new Vector3d()));
    return new TrainingFrame(map, poses.stream().map(map::apply).toList());
  }

  /**
   * The usual measure of a scene's size: 1.1 times the farthest camera's distance from their mean.
   */
  double spread() {
    return Math.max(
        LEAST_SPREAD,
        1.1 * poses.stream().mapToDouble(pose -> pose.centre().length()).max().orElseThrow());
  }

  /**
   * The way back to the capture. Refined poses drift as a whole, so it first takes them as close as
   * it can to the first ones. Centres alone leave the turn about a line of cameras open, so the
   * rotation also matches each camera's axes, weighted as if they reached to the scene.
   */
  Similarity toCapture(List<Pose> refined) {
    Vector3d mean = meanCentre(refined);
    DMatrixRMaj correlation = new DMatrixRMaj(3, 3);
    for (int view = 0; view < poses.size(); view++) {
      addOuter(correlation, poses.get(view).centre(), refined.get(view).centre().sub(mean));
      for (int axis = 0; axis < 3; axis++) {
        Vector3d unit = new Vector3d().setComponent(axis, 1);
        addOuter(
            correlation,
            poses.get(view).rotation().transformInverse(unit, new Vector3d()),
            refined.get(view).rotation().transformInverse(unit, new Vector3d()));
      }
    }
    Quaterniond rotation = nearestRotation(correlation);
    double along = LEAST_SPREAD * LEAST_SPREAD * poses.size();
    double squares = along;
    for (int view = 0; view < poses.size(); view++) {
      Vector3d moved = refined.get(view).centre().sub(mean).rotate(rotation);
      along += moved.dot(poses.get(view).centre());
      squares += moved.lengthSquared();
    }
    double scale = along > 0 ? along / squares : 1;
    return new Similarity(scale, rotation, mean.rotate(rotation).mul(-scale))
        .then(fromCapture.inverse());
  }

  private static Vector3d meanCentre(List<Pose> poses) {
    Vector3d sum = new Vector3d();
    poses.forEach(pose -> sum.add(pose.centre()));
    return sum.div(poses.size());
  }

  private static void addOuter(DMatrixRMaj sum, Vector3dc left, Vector3dc right) {
    for (int k = 0; k < 9; k++) {
      sum.add(k / 3, k % 3, left.get(k / 3) * right.get(k % 3));
    }
  }

  /** The cameras' axes make the matrix close to a rotation, so no reflection can come out. */
  private static Quaterniond nearestRotation(DMatrixRMaj matrix) {
    SingularValueDecomposition_F64<DMatrixRMaj> svd =
        DecompositionFactory_DDRM.svd(true, true, false);
    svd.decompose(matrix);
    DMatrixRMaj rotation =
        CommonOps_DDRM.multTransB(svd.getU(null, false), svd.getV(null, false), null);
    return new Matrix3d()
        .set(rotation.getData())
        .transpose()
        .getNormalizedRotation(new Quaterniond());
  }
}
