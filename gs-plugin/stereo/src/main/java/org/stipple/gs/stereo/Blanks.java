package org.stipple.gs.stereo;

import java.util.ArrayList;
import java.util.List;
import org.stipple.scene.Picture;

/**
 * Puts a clear sky or a studio's backdrop far away. It has no parallax, so far does no harm, while
 * a guess at the depth of its outline would stand in front of the subject in other views.
 */
final class Blanks {
  /** How much a blank's colour may change from cell to cell, and in all. */
  private static final float STEP = 0.012f;

  private static final float RANGE = 0.08f;

  /** The cells this near an outline match the outline, so they say nothing of the blank. */
  private static final int RIM = 3;

  /**
   * A blank's inside is at least this share of the photo, and at most this share of it has a depth.
   */
  private static final double LEAST_SIZE = 0.005;

  private static final double MOST_KNOWN = 0.03;

  private final Relief relief;
  private final float[] cloud;

  /** For each cell, 1 more than the cell at which its patch began, or 0. */
  private final int[] patches;

  private Blanks(Relief relief, float[] cloud) {
    this.relief = relief;
    this.cloud = cloud;
    patches = new int[cloud.length];
  }

  /** Only a patch that reaches the photo's edge counts: an enclosed one may be a plain object. */
  static void sendAway(Relief relief, float[] cloud) {
    Blanks blanks = new Blanks(relief, cloud);
    List<List<Integer>> all = new ArrayList<>();
    for (int cell = 0; cell < cloud.length; cell++) {
      if (blanks.patches[cell] == 0 && relief.isOnEdge(cell)) {
        all.add(blanks.flood(cell));
      }
    }
    List<List<Integer>> large = all.stream().filter(blanks::isBlank).toList();
    for (List<Integer> patch : all) {
      if (large.stream().anyMatch(blank -> blanks.isPartOf(blank, patch))) {
        for (int cell : patch) {
          relief.set(cell, Relief.FARTHEST, 0, 0);
          relief.slack[cell] = Relief.FARTHEST;
        }
      }
    }
  }

  /** The subject may cut a small piece off a blank, as in a corner. */
  private boolean isPartOf(List<Integer> blank, List<Integer> patch) {
    return blank.getFirst().equals(patch.getFirst())
        || (Picture.difference(
                    relief.sight.colour(blank.getFirst()), relief.sight.colour(patch.getFirst()))
                < STEP
            && isUnknown(patch.stream().filter(this::isInside).toList()));
  }

  private List<Integer> flood(int start) {
    Sight sight = relief.sight;
    List<Integer> patch = new ArrayList<>(List.of(start));
    patches[start] = start + 1;
    for (int next = 0; next < patch.size(); next++) {
      int cell = patch.get(next);
      for (int k = 1; k < 9; k += 2) {
        int other = relief.beside(cell, k % 3 - 1, k / 3 - 1);
        if (other >= 0
            && patches[other] == 0
            && Picture.difference(sight.colour(other), sight.colour(cell)) < STEP
            && Picture.difference(sight.colour(other), sight.colour(start)) < RANGE) {
          patches[other] = start + 1;
          patch.add(other);
        }
      }
    }
    return patch;
  }

  private boolean isBlank(List<Integer> patch) {
    List<Integer> inside = patch.stream().filter(this::isInside).toList();
    return inside.size() >= LEAST_SIZE * cloud.length && isUnknown(inside);
  }

  private boolean isUnknown(List<Integer> cells) {
    return cells.stream().filter(cell -> relief.isSure(cell) || cloud[cell] > 0).count()
        <= MOST_KNOWN * cells.size();
  }

  private boolean isInside(int cell) {
    for (int k = 0; k < 9; k++) {
      int other = relief.beside(cell, RIM * (k % 3 - 1), RIM * (k / 3 - 1));
      if (other >= 0 && patches[other] != patches[cell]) {
        return false;
      }
    }
    return true;
  }
}
