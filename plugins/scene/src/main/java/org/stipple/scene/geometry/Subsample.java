package org.stipple.scene.geometry;

import java.util.Arrays;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.Setting;

/** Thins rows. Those that stay are unchanged, with all their columns. */
public record Subsample(
    @Setting(
            "Keep one point in each cube of this width, the nearest to its middle. 0 thins by the share alone.")
        double spacing,
    @Setting(
            value = "Then keep this share of the points, scattered among them.",
            min = 1e-9,
            max = 1)
        double share) {
  public static final Subsample DEFAULT = new Subsample(0, 1);

  /** Which of some rows stay. The spacing is in the units of the layer's columns. */
  public Rows keep(PointLayer layer, Rows among, Progress progress) {
    Rows spaced = spacing > 0 ? spaced(layer.positions(), among, progress) : among;
    return share < 1
        ? Rows.of(spaced.sample((int) Math.max(1, Math.round(share * spaced.count()))))
        : spaced;
  }

  /** An open-addressed table holds each cube's best row so far, plus 1. */
  private Rows spaced(float[][] p, Rows among, Progress progress) {
    int[] best = new int[(int) Math.min(Integer.MAX_VALUE - 8, 2L * among.count() + 1)];
    for (int row = 0; row < p[0].length; row++) {
      if (row % (1 << 16) == 0) {
        progress.advance("Thinning", (double) row / p[0].length);
      }
      if (among.has(row)) {
        long hash = 0;
        for (float[] axis : p) {
          hash = (hash + (long) Math.floor(axis[row] / spacing)) * 0x9e3779b97f4a7c15L;
          hash ^= hash >>> 29;
        }
        int at = (int) (((hash >>> 32) * best.length) >>> 32);
        while (best[at] != 0 && !shareACube(p, row, best[at] - 1)) {
          at = at + 1 == best.length ? 0 : at + 1;
        }
        best[at] =
            best[at] == 0 || offCentre(p, row) < offCentre(p, best[at] - 1) ? row + 1 : best[at];
      }
    }
    return Rows.of(Arrays.stream(best).filter(held -> held > 0).map(held -> held - 1).toArray());
  }

  private boolean shareACube(float[][] p, int one, int other) {
    for (float[] axis : p) {
      if (Math.floor(axis[one] / spacing) != Math.floor(axis[other] / spacing)) {
        return false;
      }
    }
    return true;
  }

  private double offCentre(float[][] p, int row) {
    double squared = 0;
    for (float[] axis : p) {
      double offset = axis[row] / spacing - Math.floor(axis[row] / spacing) - 0.5;
      squared += offset * offset;
    }
    return squared;
  }
}
