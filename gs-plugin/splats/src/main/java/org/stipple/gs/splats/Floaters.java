package org.stipple.gs.splats;

import java.util.Arrays;
import java.util.Optional;
import org.stipple.scene.Blobs;
import org.stipple.scene.Column;
import org.stipple.scene.Neighbours;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.geometry.Neighbourhood;
import org.stipple.scene.geometry.Outliers;

/**
 * How much each row looks like a floater: how much further its neighbours are than theirs are from
 * them. That is asked of its nearest rows, and of a sparse sample, to which a small clump is one
 * stray. Faint rows count as further out. The shell is never a floater.
 */
public final class Floaters {
  private static final int NEIGHBOURS = 6;
  private static final int SPARSER = 24;

  /** The scores at which the weakest and the strongest search begin. */
  private static final double STRICT = 10;

  private static final double LOOSE = 1.3;

  private final float[] scores;

  public Floaters(PointLayer layer, Progress progress) {
    Neighbourhood all = Neighbourhood.of(layer);
    Neighbourhood sparse =
        new Neighbourhood(
            layer
                .only(
                    Rows.of(
                        Rows.NONE
                            .complement(layer.count())
                            .sample(Math.max(64, layer.count() / SPARSER))))
                .positions());
    float[] gaps = Outliers.meanDistances(all, NEIGHBOURS, progress.part(0, 0.3));
    float[] sparseGaps = Outliers.meanDistances(sparse, NEIGHBOURS, progress.part(0.3, 0.35));
    Optional<Blobs> blobs = layer.blobs("");
    Column shell = layer.table().columns().get(ShellMark.COLUMN);
    scores = new float[layer.count()];
    all.forEach(
        row -> shell == null || shell.get(row) == 0,
        NEIGHBOURS + 1,
        "Looking for floaters",
        progress.part(0.35, 1),
        (row, near) -> {
          double apart =
              Math.max(
                  isolation(near, gaps),
                  isolation(
                      sparse.find(all.position(row), new Neighbours(NEIGHBOURS + 1)), sparseGaps));
          scores[row] =
              (float) (apart * (blobs.isEmpty() ? 1 : 1.25 - blobs.get().opacity(row) / 4));
        });
  }

  /** The strength is from 0 to 1, and a greater one finds all that a lesser does. */
  public Rows at(double strength) {
    double bar = STRICT * Math.pow(LOOSE / STRICT, strength);
    return Rows.where(scores.length, row -> scores[row] > bar);
  }

  private static double isolation(Neighbours near, float[] gaps) {
    float[] theirs = new float[near.size()];
    for (int rank = 0; rank < theirs.length; rank++) {
      theirs[rank] = gaps[near.row(rank)];
    }
    Arrays.sort(theirs);
    double usual = theirs[theirs.length / 2];
    return usual > 0 ? near.spacing() / usual : 0;
  }
}
