package org.stipple.scene.geometry;

import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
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

  /** The first rounds, in which the layers are far apart, use about this many of the points. */
  private static final int FEW = 2000;

  /** A moving point, and the plane of the fixed row that is nearest to it. */
  private record Match(Vector3d moving, int row, Vector3d fixed, Vector3dc normal) {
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
    if (points.size() >= 2 * FEW) {
      List<Vector3d> few = moving.sample(moving.item().scope(), FEW);
      map = settle(few, map, around, 10 * SETTLED, progress.part(0, 0.5));
    }
    map = settle(points, map, around, SETTLED, progress.part(0.5, 1));
    List<Match> matches = best(match(points, map, around, List.of()));
    Similarity whole = map.then(toWorld);
    return new Registration(
        scale ? whole : new Similarity(1, whole.rotation(), whole.translation()),
        toWorld.scale()
            * Math.sqrt(matches.stream().mapToDouble(Match::squared).average().orElseThrow()),
        matches.size());
  }

  private Similarity settle(
      List<Vector3d> points,
      Similarity start,
      Neighbourhood around,
      double settled,
      Progress progress) {
    Similarity map = start;
    List<Match> all = match(points, map, around, List.of());
    List<Vector3d> covered = best(all).stream().map(Match::moving).toList();
    Vector3d centre = Percentiles.median(covered);
    double spread =
        Math.sqrt(covered.stream().mapToDouble(centre::distanceSquared).average().orElseThrow());
    for (int round = 0; round < MAX_ROUNDS; round++) {
      progress.advance("Aligning", 1 - Math.pow(0.9, round));
      double[] step = solve(best(all), centre, spread);
      Vector3d shift = new Vector3d(step).mul(spread);
      Quaterniond turn = new Quaterniond(step[3] / 2, step[4] / 2, step[5] / 2, 1).normalize();
      map =
          map.then(Similarity.about(centre, Math.exp(step[6]), turn)).then(Similarity.shift(shift));
      centre = shift.add(centre);

      if (Arrays.stream(step).allMatch(part -> Math.abs(part) < settled)) {
        break;
      }
      all = match(points, map, around, all);
    }
    return map;
  }

  /** A point that keeps its match from the round before keeps its plane too. */
  private static List<Match> match(
      List<Vector3d> points, Similarity map, Neighbourhood around, List<Match> before) {
    Match[] matches = new Match[points.size()];
    Arrays.parallelSetAll(
        matches,
        i -> {
          Vector3d moved = map.apply(points.get(i));
          Neighbours nearest = around.find(moved, new Neighbours(1));
          Vector3d fixed = nearest.position(0);
          Vector3dc normal =
              !before.isEmpty() && before.get(i).row == nearest.row(0)
                  ? before.get(i).normal
                  : Patch.of(around.find(fixed, new Neighbours(PLANE_NEIGHBOURS))).normal();
          return new Match(moved, nearest.row(0), fixed, normal);
        });
    return List.of(matches);
  }

  private List<Match> best(List<Match> all) {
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
      add(match.normal, arm, gap, normal.data, right.data);
      add(tangent, arm, gap, normal.data, right.data);
      add(tangent.cross(match.normal), arm, gap, normal.data, right.data);
    }
    CommonOps_DDRM.addEquals(normal, 1e-9 * matches.size(), CommonOps_DDRM.identity(7));
    DMatrixRMaj step = new DMatrixRMaj(7, 1);
    if (!CommonOps_DDRM.solveSPD(normal, right, step) || MatrixFeatures_DDRM.hasUncountable(step)) {
      throw new StippleException(
          "The layers cannot be aligned: the moving points all lie in one place.");
    }
    return step.getData();
  }

  /** Adds the equation of a gap along one direction. */
  private void add(Vector3dc along, Vector3d arm, Vector3d gap, double[] normal, double[] right) {
    Vector3d torque = arm.cross(along, new Vector3d());
    double[] row = {
      along.x(), along.y(), along.z(), torque.x, torque.y, torque.z, scale ? arm.dot(along) : 0
    };
    for (int i = 0; i < 7; i++) {
      right[i] += gap.dot(along) * row[i];
      for (int k = 0; k < 7; k++) {
        normal[7 * i + k] += row[i] * row[k];
      }
    }
  }
}
