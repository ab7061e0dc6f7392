package org.stipple.scene.geometry;

import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.SingularOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.SingularValueDecomposition_F64;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Similarity;
import org.stipple.scene.StippleException;

/**
 * A map that takes one set of points onto another.
 *
 * @param residual the root mean square of the distances that are left, in the world's units
 * @param pairs how many points that is over
 */
public record Registration(Similarity map, double residual, int pairs) {
  /** Umeyama's least squares, on three or more pairs that are not on a line. */
  public static Registration ofPairs(List<Vector3d> moving, List<Vector3d> fixed, boolean scales) {
    Vector3d from = mean(moving);
    Vector3d to = mean(fixed);
    if (moving.size() < 3 || onALine(moving, from) || onALine(fixed, to)) {
      throw new StippleException("Aligning needs three pairs of points that do not lie on a line.");
    }
    Matrix3d correlation = new Matrix3d().zero();
    for (int i = 0; i < moving.size(); i++) {
      addOuter(
          correlation,
          fixed.get(i).sub(to, new Vector3d()),
          moving.get(i).sub(from, new Vector3d()));
    }
    Quaterniond rotation = nearestRotation(correlation);
    double along = 0;
    double squares = 0;
    for (int i = 0; i < moving.size(); i++) {
      Vector3d turned = moving.get(i).sub(from, new Vector3d()).rotate(rotation);
      along += turned.dot(fixed.get(i).sub(to, new Vector3d()));
      squares += turned.lengthSquared();
    }
    Similarity map =
        Similarity.about(from, scales ? along / squares : 1, rotation)
            .then(Similarity.shift(to.sub(from, new Vector3d())));
    double error =
        IntStream.range(0, moving.size())
            .mapToDouble(i -> map.apply(moving.get(i)).distanceSquared(fixed.get(i)))
            .average()
            .orElseThrow();
    return new Registration(map, Math.sqrt(error), moving.size());
  }

  /**
   * The least turn, about the first of three points, that lays their plane at height 0. {@code
   * above} ends up over it.
   */
  public static Similarity levelling(List<Vector3d> three, Vector3dc above, Vector3dc up) {
    if (onALine(three, mean(three))) {
      throw new StippleException("Levelling needs three points that do not lie on a line.");
    }
    Vector3d first = three.getFirst();
    Vector3d normal =
        three
            .get(1)
            .sub(first, new Vector3d())
            .cross(three.get(2).sub(first, new Vector3d()))
            .normalize();
    normal.mul(normal.dot(above.sub(first, new Vector3d())) < 0 ? -1 : 1);
    Vector3d axis = normal.cross(up, new Vector3d());
    Quaterniond turn =
        new Quaterniond()
            .fromAxisAngleRad(
                axis.length() > 1e-12 ? axis : Patch.across(up),
                Math.atan2(axis.length(), normal.dot(up)));
    return Similarity.about(first, 1, turn)
        .then(Similarity.shift(up.mul(-up.dot(first), new Vector3d())));
  }

  /** Adds {@code left rightᵀ} to a sum. */
  public static void addOuter(Matrix3d sum, Vector3dc left, Vector3dc right) {
    sum.add(
        new Matrix3d(
            left.mul(right.x(), new Vector3d()),
            left.mul(right.y(), new Vector3d()),
            left.mul(right.z(), new Vector3d())));
  }

  /** It is never a mirroring, which fits points in a plane just as well. */
  public static Quaterniond nearestRotation(Matrix3dc matrix) {
    SingularValueDecomposition_F64<DMatrixRMaj> svd =
        DecompositionFactory_DDRM.svd(true, true, false);
    svd.decompose(new DMatrixRMaj(3, 3, false, matrix.get(new double[9])));
    DMatrixRMaj u = svd.getU(null, false);
    DMatrixRMaj v = svd.getV(null, false);
    SingularOps_DDRM.descendingOrder(u, false, svd.getW(null), v, false);
    CommonOps_DDRM.scaleCol(Math.signum(CommonOps_DDRM.det(u) * CommonOps_DDRM.det(v)), u, 2);
    return new Matrix3d()
        .set(CommonOps_DDRM.multTransB(u, v, null).getData())
        .transpose()
        .getNormalizedRotation(new Quaterniond());
  }

  private static Vector3d mean(List<Vector3d> points) {
    Vector3d sum = new Vector3d();
    points.forEach(sum::add);
    return sum.div(points.size());
  }

  private static boolean onALine(List<Vector3d> points, Vector3dc mean) {
    Matrix3d covariance = new Matrix3d().zero();
    points.forEach(
        point ->
            addOuter(covariance, point.sub(mean, new Vector3d()), point.sub(mean, new Vector3d())));
    Vector3dc variances = Patch.of(mean, covariance).variances();
    return !(variances.y() > 1e-7 * variances.x());
  }
}
