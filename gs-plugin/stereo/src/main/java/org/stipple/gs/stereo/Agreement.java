package org.stipple.gs.stereo;

import java.util.BitSet;
import java.util.List;

/** Decides which of a photo's planes to believe. */
final class Agreement {
  /** No depth is taken to be more exact than this share of itself. */
  private static final float LEAST_SLACK = 0.01f;

  /** A network's or a sparse cloud's depth is taken to be this exact. */
  static final float CLOUD_SLACK = 0.04f;

  /** Among this many, one may agree by chance, so two must. */
  private static final int MANY_PARTNERS = 9;

  /** Of the 25 cells around a sure one. */
  private static final int LEAST_COMPANY = 8;

  private Agreement() {}

  /**
   * Marks as sure the cells that match a partner which found the same surface by itself.
   *
   * @param precisions for each view, as {@link PatchMatch#precision} gives them
   */
  static void mark(
      int view, List<Relief> reliefs, List<Integer> partners, List<float[]> precisions) {
    Relief own = reliefs.get(view);
    float[] precision = precisions.get(view);
    int[] votes = new int[precision.length];
    for (int partner : partners) {
      Relief other = reliefs.get(partner);
      Warp warp = new Warp(own.sight, other.sight);
      for (int cell = 0; cell < precision.length; cell++) {
        int there =
            precision[cell] > 0 ? warp.carry(own.u(cell), own.v(cell), own.nearness[cell]) : -1;
        if (there >= 0 && precisions.get(partner)[there] > 0) {
          float gap = Math.abs(other.at(there, warp.u, warp.v) - warp.nearness);
          votes[cell] +=
              gap < Math.max(precisions.get(partner)[there], LEAST_SLACK / 2 * warp.nearness)
                  ? 1
                  : 0;
        }
      }
    }
    int needed = partners.size() >= MANY_PARTNERS ? 2 : 1;
    for (int cell = 0; cell < precision.length; cell++) {
      own.slack[cell] =
          votes[cell] >= needed ? Math.max(precision[cell], LEAST_SLACK * own.nearness[cell]) : 0;
    }
    dropSpecks(own);
  }

  /** Where the photos decided nothing nearby, the cloud's points count as sure. */
  static void trustCloud(Relief relief, float[] cloud) {
    for (int cell = 0; cell < cloud.length; cell++) {
      if (cloud[cell] > 0 && !relief.isSure(cell)) {
        relief.set(cell, cloud[cell], 0, 0);
        relief.slack[cell] = CLOUD_SLACK * cloud[cell];
      }
    }
  }

  /** A chance match has few neighbours on its own surface. */
  private static void dropSpecks(Relief relief) {
    BitSet specks = new BitSet();

    for (int cell = 0; cell < relief.slack.length; cell++) {
      int company = 0;
      for (int k = 0; k < 25 && relief.isSure(cell); k++) {
        int other = relief.beside(cell, k % 5 - 2, k / 5 - 2);
        if (other >= 0
            && relief.isSure(other)
            && Math.abs(relief.at(cell, relief.u(other), relief.v(other)) - relief.nearness[other])
                < 2 * relief.slack[cell]) {
          company++;
        }
      }
      specks.set(cell, company < LEAST_COMPANY);
    }
    specks.stream().forEach(cell -> relief.slack[cell] = 0);
  }
}
