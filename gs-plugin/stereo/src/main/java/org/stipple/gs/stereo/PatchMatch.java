package org.stipple.gs.stereo;

import java.util.List;
import java.util.SplittableRandom;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Picture;

/**
 * Improves one photo's planes. Each cell tries its neighbours' planes and some random changes, and
 * keeps the one through which other photos look most like its own.
 */
final class PatchMatch {
  /** The cost under which a partner bears a plane out. */
  private static final float MATCHED = 0.3f;

  /** The cost of breaking with all four neighbours, where they have the cell's colour. */
  private static final float SMOOTHNESS = 0.2f;

  /** The cost of leaving the cloud's surface. */
  private static final float LOYALTY = 0.1f;

  /** The share of its nearness at which a plane has left another. */
  private static final float APART = 0.04f;

  private final Relief relief;
  private final Warp[] partners;
  private final float[] cloud;
  private final SplittableRandom random;
  private final Window window = new Window();
  private final float[] expected = new float[4];
  private final float[] bonds = new float[4];
  private final float nearest;
  private int cell;
  private float best;

  /** {@code cloud} is the cloud's nearness in each cell, or 0. */
  PatchMatch(Relief relief, List<Sight> partners, float[] cloud, long seed) {
    this.relief = relief;
    this.partners =
        partners.stream().map(other -> new Warp(relief.sight, other)).toArray(Warp[]::new);
    this.cloud = cloud;
    random = new SplittableRandom(seed);
    nearest = 1.5f * (float) Percentiles.of(relief.nearness, 0.98);
  }

  /** Goes over all cells, down the picture and up again by turns. A wide search tries any depth. */
  void sweep(int number, boolean wide) {
    int cells = relief.sight.cells();
    int back = number % 2 == 0 ? -1 : 1;
    float focal = (float) relief.sight.camera.fx();
    for (int i = 0; i < cells && partners.length > 0; i++) {
      begin(back < 0 ? i : cells - 1 - i);
      borrow(relief.beside(cell, back, 0));
      borrow(relief.beside(cell, 0, back));
      borrow(relief.beside(cell, random.nextInt(-6, 7), random.nextInt(-6, 7)));
      if (cloud[cell] > 0 && Math.abs(cloud[cell] - relief.nearness[cell]) > APART * cloud[cell]) {
        offer(cloud[cell], relief.across[cell], relief.down[cell]);
      }
      for (int k = 0; wide && k < 2; k++) {
        offer(random.nextFloat(nearest), k * relief.across[cell], k * relief.down[cell]);
      }
      for (float size = wide ? 1 : 0.3f; size > 0.05f; size *= 0.3f) {
        float nearness = relief.nearness[cell];
        float turn = 2 * size * nearness / focal;
        offer(
            nearness + jitter(size * 20 / focal * (nearness + 0.2f)),
            relief.across[cell],
            relief.down[cell]);
        offer(
            relief.nearness[cell],
            relief.across[cell] + jitter(turn),
            relief.down[cell] + jitter(turn));
      }
    }
  }

  /** How far each cell's nearness may be off by the partners that match it, or 0 if none does. */
  float[] precision() {
    float[] precision = new float[relief.sight.cells()];
    for (int at = 0; at < precision.length; at++) {
      window.centre(relief.sight, at);
      float parallax = 0;
      for (Warp partner : partners) {
        if (window.isTextured()
            && window.cost(partner, relief.nearness[at], relief.across[at], relief.down[at])
                < MATCHED) {
          parallax = Math.max(parallax, partner.parallax());
        }
      }
      precision[at] = parallax > 0 ? 1 / parallax : 0;
    }
    return precision;
  }

  private float jitter(float size) {
    return size * (2 * random.nextFloat() - 1);
  }

  private void begin(int next) {
    cell = next;
    window.centre(relief.sight, cell);
    for (int k = 0; k < 4; k++) {
      int other = relief.beside(cell, k < 2 ? 2 * k - 1 : 0, k < 2 ? 0 : 2 * k - 5);
      bonds[k] = 0;
      if (other >= 0) {
        expected[k] = relief.at(other, relief.u(cell), relief.v(cell));
        bonds[k] =
            SMOOTHNESS
                / 4
                / (1
                    + 15
                        * Picture.difference(
                            relief.sight.colour(cell), relief.sight.colour(other)));
      }
    }
    best = Float.POSITIVE_INFINITY;
    offer(relief.nearness[cell], relief.across[cell], relief.down[cell]);
  }

  private void borrow(int other) {
    if (other >= 0) {
      offer(
          relief.at(other, relief.u(cell), relief.v(cell)),
          relief.across[other],
          relief.down[other]);
    }
  }

  /** The best partners decide, since the others may see something in front. */
  private void offer(float nearness, float across, float down) {
    if (nearness < Relief.FARTHEST) {
      return;
    }
    float scale = 1 / (APART * (nearness + 0.1f));
    float cost =
        cloud[cell] > 0 ? LOYALTY * Math.min(1, Math.abs(nearness - cloud[cell]) * scale) : 0;
    for (int k = 0; k < 4; k++) {
      cost += bonds[k] * Math.min(1, Math.abs(nearness - expected[k]) * scale);
    }
    if (cost >= best) {
      return;
    }
    float first = 1;
    float second = 1;
    float third = 1;
    for (int k = 0; k < partners.length; k++) {
      // The least that it can cost, if the partners that are left match perfectly.
      int left = partners.length - k;
      if (cost + (left == 1 ? 0.33f * first + 0.17f * second : left == 2 ? 0.17f * first : 0)
          >= best) {
        return;
      }
      float own = window.cost(partners[k], nearness, across, down);
      third = Math.min(third, Math.max(second, own));
      second = Math.min(second, Math.max(first, own));
      first = Math.min(first, own);
    }
    cost += 0.5f * first + 0.33f * second + 0.17f * third;
    if (cost < best) {
      best = cost;
      relief.set(cell, nearness, across, down);
    }
  }
}
