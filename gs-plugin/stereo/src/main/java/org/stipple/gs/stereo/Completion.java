package org.stipple.gs.stereo;

import java.util.List;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.stipple.scene.Picture;

/**
 * Guesses the planes of the cells that are not sure. Each continues the sure surface that it can
 * reach across the fewest edges of the photo.
 */
final class Completion {
  /** Crossing from black to white is as long as this many cells. */
  private static final float EDGE_LENGTH = 60;

  /** A guess that is less than this many cells from a sure one counts as sure. */
  private static final float FIRM = 5;

  /** A surface's slant is fitted in steps of which this many span the picture. */
  private static final float STEPS_ACROSS = 100;

  /** It takes this many steps each way. */
  private static final int STEPS = 6;

  private final Relief relief;
  private final Relief broad;
  private final float[] lengths;

  private Completion(Relief relief) {
    this.relief = relief;
    broad = new Relief(relief.sight);
    lengths = new float[relief.sight.cells()];
  }

  /** With no sure cell at all, the photo is a wall at the typical depth. */
  static void apply(Relief relief) {
    Completion completion = new Completion(relief);
    int[] sources = completion.nearestSure();
    float[] slack = relief.slack.clone();
    for (int cell = 0; cell < sources.length; cell++) {
      int source = sources[cell];
      if (source < 0) {
        relief.set(cell, 1, 0, 0);
      } else if (source != cell) {
        Relief broad = completion.broadAt(source);
        relief.set(
            cell,
            broad.at(source, relief.u(cell), relief.v(cell)),
            broad.across[source],
            broad.down[source]);
        slack[cell] =
            completion.lengths[cell] < FIRM ? Agreement.CLOUD_SLACK * relief.nearness[cell] : 0;
      }
    }
    System.arraycopy(slack, 0, relief.slack, 0, slack.length);
  }

  /** Moves each guess back along its ray until it hides nothing that another photo is sure of. */
  static void clearSightLines(Relief relief, List<Relief> others, Clearing clearing) {
    List<Warp> warps = others.stream().map(other -> new Warp(relief.sight, other.sight)).toList();
    for (int cell = 0; cell < relief.nearness.length; cell++) {
      float nearness = relief.nearness[cell];
      while (!relief.isSure(cell)
          && nearness > Relief.FARTHEST
          && (hides(relief, cell, nearness, others, warps)
              || clearing.contains(relief.sight.point(relief.u(cell), relief.v(cell), nearness)))) {
        nearness = Math.max(Relief.FARTHEST, 0.95f * nearness - 0.002f);
        relief.set(cell, nearness, 0, 0);
      }
    }
  }

  private static boolean hides(
      Relief relief, int cell, float nearness, List<Relief> others, List<Warp> warps) {
    for (int k = 0; k < warps.size(); k++) {
      Relief other = others.get(k);
      Warp warp = warps.get(k);
      int there = warp.carry(relief.u(cell), relief.v(cell), nearness);
      if (there >= 0
          && other.isSure(there)
          && warp.nearness > other.nearness[there] + 3 * other.slack[there]
          && Picture.difference(relief.sight.colour(cell), other.sight.colour(there)) > 0.04f) {
        return true;
      }
    }
    return false;
  }

  /** Shortest paths, by sweeps down and up the picture. -1 where there is no sure cell. */
  private int[] nearestSure() {
    int cells = relief.sight.cells();
    int[] sources = new int[cells];

    for (int cell = 0; cell < cells; cell++) {
      sources[cell] = relief.isSure(cell) ? cell : -1;
      lengths[cell] = relief.isSure(cell) ? 0 : Float.POSITIVE_INFINITY;
    }
    for (int sweep = 0; sweep < 6; sweep++) {
      int back = sweep % 2 == 0 ? -1 : 1;
      for (int i = 0; i < cells; i++) {
        int cell = back < 0 ? i : cells - 1 - i;
        for (int k = 0; k < 4 && lengths[cell] > 0; k++) {
          int other = k < 3 ? relief.beside(cell, k - 1, back) : relief.beside(cell, back, 0);
          if (other >= 0) {
            float length =
                lengths[other]
                    + (k % 2 == 0 ? 1.4f : 1)
                    + EDGE_LENGTH
                        * Picture.difference(relief.sight.colour(cell), relief.sight.colour(other));
            if (length < lengths[cell]) {
              lengths[cell] = length;
              sources[cell] = sources[other];
            }
          }
        }
      }
    }
    return sources;
  }

  /**
   * One cell's own plane is too rough to carry far, so a plane is fitted to the surface around it.
   */
  private Relief broadAt(int source) {
    if (broad.nearness[source] == 0) {
      broad.set(source, relief.nearness[source], 0, 0);
      int step =
          Math.max(1, Math.round(Math.max(relief.sight.columns, relief.sight.rows) / STEPS_ACROSS));
      for (float band : new float[] {0.1f, 0.04f, 0.02f}) {
        fit(source, step, band * (relief.nearness[source] + 0.1f));
      }
    }
    return broad;
  }

  /** Least squares that heed the samples near the last plane, and lean towards no slant. */
  private void fit(int source, int step, float band) {
    Matrix3d normal = new Matrix3d().zero();
    Vector3d right = new Vector3d();
    for (int y = -STEPS; y <= STEPS; y++) {
      for (int x = -STEPS; x <= STEPS; x++) {
        int cell = relief.beside(source, x * step, y * step);
        if (cell >= 0 && relief.isSure(cell)) {
          double off =
              (relief.nearness[cell] - broad.at(source, relief.u(cell), relief.v(cell))) / band;
          double weight = 1 / ((1 + off * off) * (1 + off * off));
          normal.set(
              normal.m00 + weight,
              normal.m01 + weight * x,
              normal.m02 + weight * y,
              normal.m10 + weight * x,
              normal.m11 + weight * x * x,
              normal.m12 + weight * x * y,
              normal.m20 + weight * y,
              normal.m21 + weight * x * y,
              normal.m22 + weight * y * y);
          double value = weight * relief.nearness[cell];
          right.add(value, value * x, value * y);
        }
      }
    }
    normal.m11 += 4;
    normal.m22 += 4;
    normal.invert().transform(right);
    float pixels = step * Sight.CELL;
    broad.set(
        source,
        Math.max(Relief.FARTHEST, (float) right.x),
        (float) right.y / pixels,
        (float) right.z / pixels);
  }
}
