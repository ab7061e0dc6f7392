package org.stipple.gs.stereo;

import java.util.BitSet;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.Projector;

/** Turns the photos' planes into points, so that with the cloud they cover every cell once. */
final class Fusion {
  /**
   * Differences of colour: under which a point looks like a cell, and cells make one flat patch.
   */
  private static final float LIKENESS = 0.05f;

  private static final float FLAT = 0.02f;

  /** A point is on a cell's surface within this many times the cell's slack. */
  private static final float ON_SURFACE = 2;

  private final List<Relief> reliefs;
  private final List<Projector> projectors;
  private final List<BitSet> covered;

  private final Seeds seeds = new Seeds();

  Fusion(List<Relief> reliefs) {
    this.reliefs = reliefs;
    projectors = reliefs.stream().map(relief -> new Projector(relief.sight.camera)).toList();
    covered = reliefs.stream().map(relief -> new BitSet(relief.sight.cells())).toList();
  }

  /**
   * The cloud's points that more photos see on their surface than see through. Those cover cells.
   */
  BitSet admit(CloudView cloud) {
    BitSet kept = new BitSet();
    float[][] p = cloud.positions;

    for (int row = 0; row < cloud.count(); row++) {
      int support = 0;
      for (int view = 0; view < reliefs.size(); view++) {
        Relief relief = reliefs.get(view);
        int cell = cellOf(view, p[0][row], p[1][row], p[2][row]);
        if (cell >= 0 && relief.isSure(cell)) {
          double ahead =
              (1 / projectors.get(view).depth() - relief.nearness[cell]) / relief.slack[cell];
          support += ahead > ON_SURFACE ? -1 : ahead > -ON_SURFACE ? 1 : 0;
        }
      }
      if (support >= 0) {
        kept.set(row);
        cover(new Vector3d(p[0][row], p[1][row], p[2][row]), -1);
      }
    }
    return kept;
  }

  /** Sure cells go first, so that a guess is made only where no photo knows better. */
  PointCloud fill(Progress progress) {
    for (boolean sure : List.of(true, false)) {
      for (int view = 0; view < reliefs.size(); view++) {
        progress.advance("Filling the holes", (sure ? 0 : 0.5) + 0.5 * view / reliefs.size());
        Relief relief = reliefs.get(view);
        for (int cell = 0; cell < relief.sight.cells(); cell++) {
          if (relief.isSure(cell) == sure
              && !covered.get(view).get(cell)
              && !relief.sight.isMasked(cell)) {
            seed(view, cell);
          }
        }
      }
    }
    return seeds.cloud();
  }

  /** One point stands for a square of cells, where they are alike in colour and depth. */
  private void seed(int view, int corner) {
    Relief relief = reliefs.get(view);
    int side = 4;
    while (side > 1 && !isPlain(view, corner, side)) {
      side /= 2;
    }
    for (int k = 0; k < side * side; k++) {
      int cell = relief.beside(corner, k % side, k / side);
      covered.get(view).set(cell);
      cover(relief.point(cell), relief.sight.colour(cell));
    }
    float inward = (side - 1) * Sight.CELL / 2f;
    float nearness =
        (relief.nearness[corner] + relief.nearness[relief.beside(corner, side - 1, side - 1)]) / 2;
    Vector3d point =
        relief.sight.point(relief.u(corner) + inward, relief.v(corner) + inward, nearness);
    seeds.add(
        point,
        relief.sight.colour(corner),
        side * Sight.CELL / relief.sight.camera.fx() / nearness);
  }

  private boolean isPlain(int view, int corner, int side) {
    Relief relief = reliefs.get(view);
    for (int k = 1; k < side * side; k++) {
      int cell = relief.beside(corner, k % side, k / side);
      if (cell < 0
          || Picture.difference(relief.sight.colour(cell), relief.sight.colour(corner)) > FLAT
          || Math.abs(relief.nearness[cell] - relief.nearness[corner])
              > 0.05f * (relief.nearness[corner] + 0.1f)) {
        return false;
      }
    }
    return true;
  }

  /**
   * A point covers a cell at its own depth, and a guessed cell of its own colour at any depth. -1
   * is no colour.
   */
  private void cover(Vector3dc point, int rgb) {
    for (int view = 0; view < reliefs.size(); view++) {
      Relief relief = reliefs.get(view);
      int cell = cellOf(view, point.x(), point.y(), point.z());
      if (cell >= 0) {
        double gap = Math.abs(1 / projectors.get(view).depth() - relief.nearness[cell]);
        if (relief.isSure(cell)
            ? gap < ON_SURFACE * relief.slack[cell]
            : gap < Agreement.CLOUD_SLACK * relief.nearness[cell]
                || (rgb >= 0 && Picture.difference(rgb, relief.sight.colour(cell)) < LIKENESS)) {
          covered.get(view).set(cell);
        }
      }
    }
  }

  private int cellOf(int view, double x, double y, double z) {
    Sight sight = reliefs.get(view).sight;
    Projector projector = projectors.get(view);
    return projector.project(x, y, z) ? projector.pixel(sight.columns, sight.rows) : -1;
  }
}
