package org.stipple.scene.geometry;

import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.ejml.dense.row.mult.VectorVectorMult_DDRM;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Neighbours;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Placed;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Setting;
import org.stipple.scene.Similarity;
import org.stipple.scene.StippleException;

/** Iterative closest points, from point to plane. The layers must be roughly in place already. */
public record Icp(
    @Setting("Change the size too.") boolean scale,
    @Setting(
            value =
                "Share of the moving layer that the fixed one covers. The rest, which fits worst, is ignored.",
            min = 0.05,
            max = 1)
        double overlap,
    @Setting(value = "How many of the moving points are used.", min = 100, max = 10_000_000)
        int samples) {
  public static final Icp DEFAULT = new Icp(false, 0.8, 20_000);

  private static final int MAX_ROUNDS = 100;
  private static final int PLANE_NEIGHBOURS = 10;

  /** This much of the distance along a surface counts, so that a plane does not slide. */
  private static final double GRIP = 0.05;

  /** A round that moves the points by less than this share of their spread is the last. */
  private static final double SETTLED = 1e-5;

  private record Match(Vector3d moving, Vector3d fixed, Vector3dc normal) {
    double squared() {
      return moving.distanceSquared(fixed);
    }
  }

  /** The map acts in the world. Of each layer, the selected rows are used if there are any. */
  public Registration align(Placed moving, Placed fixed, Progress progress) {
    if (moving.item().scope().count() < PLANE_NEIGHBOURS
        || fixed.item().scope().count() < PLANE_NEIGHBOURS) {
      throw new StippleException(
          "Aligning needs at least " + PLANE_NEIGHBOURS + " points in each layer.");
    }
    PointLayer target = fixed.item().points().only(fixed.item().scope());
    Neighbourhood around = Neighbourhood.of(target);
    Similarity toWorld = Similarity.shift(target.origin()).then(fixed.toWorld());
    Similarity map = toWorld.inverse();
    List<Vector3d> points = moving.sample(moving.item().scope(), samples);
    List<Match> matches = match(points, map, around);
    for (int round = 0; round < MAX_ROUNDS; round++) {
      progress.advance("Aligning", 1 - Math.pow(0.9, round));
      Vector3d centre = Percentiles.median(matches.stream().map(Match::moving).toList());
      double spread =
          Math.sqrt(
              matches.stream()
                  .mapToDouble(match -> match.moving.distanceSquared(centre))
                  .average()
                  .orElseThrow());
      double[] step = solve(matches, centre, spread);
      map =
          map.then(
                  Similarity.about(
                      centre,
                      Math.exp(step[6]),
                      new Quaterniond(step[3] / 2, step[4] / 2, step[5] / 2, 1).normalize()))
              .then(Similarity.shift(new Vector3d(step).mul(spread)));
      matches = match(points, map, around);
      if (Arrays.stream(step).allMatch(part -> Math.abs(part) < SETTLED)) {
        break;
      }
    }
    Similarity whole = map.then(toWorld);
    return new Registration(
        scale ? whole : new Similarity(1, whole.rotation(), whole.translation()),
        toWorld.scale()
            * Math.sqrt(matches.stream().mapToDouble(Match::squared).average().orElseThrow()),
        matches.size());
  }

  private List<Match> match(List<Vector3d> points, Similarity map, Neighbourhood around) {
    List<Match> all =
        points.parallelStream()
            .map(
                point -> {
                  Vector3d moved = map.apply(point);
                  Neighbours near = around.find(moved, new Neighbours(PLANE_NEIGHBOURS));
                  return new Match(
                      moved, around.position(near.row(0)), around.patch(near).normal());
                })
            .toList();
    double bar = Percentiles.of(all.size(), i -> all.get(i).squared(), overlap);
    return all.stream().filter(match -> match.squared() <= bar).toList();
  }

  /**
   * One Gauss-Newton step: a shift in units of the spread, a small turn, and the logarithm of a
   * growth.
   */
  private double[] solve(List<Match> matches, Vector3dc centre, double spread) {
    DMatrixRMaj normal = new DMatrixRMaj(7, 7);
    DMatrixRMaj right = new DMatrixRMaj(7, 1);
    for (Match match : matches) {
      Vector3d arm = match.moving.sub(centre, new Vector3d()).div(spread);
      Vector3d gap = match.fixed.sub(match.moving, new Vector3d()).div(spread);
      Vector3d tangent = Patch.across(match.normal).mul(GRIP);
      for (Vector3dc along :
          List.of(match.normal, tangent, tangent.cross(match.normal, new Vector3d()))) {
        Vector3d torque = arm.cross(along, new Vector3d());
        DMatrixRMaj row =
            DMatrixRMaj.wrap(
                7,
                1,
                new double[] {
                  along.x(),
                  along.y(),
                  along.z(),
                  torque.x,
                  torque.y,
                  torque.z,
                  scale ? arm.dot(along) : 0
                });
        VectorVectorMult_DDRM.addOuterProd(1, row, row, normal);
        CommonOps_DDRM.addEquals(right, gap.dot(along), row);
      }
    }
    CommonOps_DDRM.addEquals(normal, 1e-9 * matches.size(), CommonOps_DDRM.identity(7));
    DMatrixRMaj step = new DMatrixRMaj(7, 1);
    if (!CommonOps_DDRM.solveSPD(normal, right, step) || MatrixFeatures_DDRM.hasUncountable(step)) {
      throw new StippleException(
          "The layers cannot be aligned: the moving points all lie in one place.");
    }
    return step.getData();
  }
}
