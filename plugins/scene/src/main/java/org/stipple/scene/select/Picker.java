package org.stipple.scene.select;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.stipple.scene.Blobs;
import org.stipple.scene.Placed;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Similarity;

/** Finds what is seen at a pixel. */
public final class Picker {
  /** With nothing right under the cursor, a point this many pixels away will do. */
  private static final double SLACK = 8;

  /** A row that was picked. {@code miss} is how many pixels it lies beside the cursor. */
  public record Hit(Placed placed, int row, double depth, double miss) {
    public Vector3d position() {
      return placed.position(row);
    }
  }

  private record Veil(int row, double depth, double alpha) {}

  private static final Comparator<Hit> BEST =
      Comparator.comparingDouble(Hit::miss)
          .thenComparingDouble(Hit::depth)
          .thenComparingInt(Hit::row);

  private Picker() {}

  /**
   * The nearest of the points that cover the pixel, or of soft rows the one that adds most to it.
   */
  public static Optional<Hit> pick(
      List<Placed> layers, Eye eye, double u, double v, double pointSize) {
    return layers.stream()
        .filter(placed -> placed.layer() instanceof PointLayer)
        .flatMap(
            placed ->
                placed
                    .item()
                    .points()
                    .blobs(placed.item().look().style())
                    .map(blobs -> soft(placed, blobs, eye, u, v))
                    .orElseGet(() -> point(placed, eye, (float) u, (float) v, pointSize))
                    .stream())
        .min(BEST);
  }

  private static Optional<Hit> point(Placed placed, Eye eye, float u, float v, double size) {
    List<Hit> hits = Collections.synchronizedList(new ArrayList<>());
    float reach = (float) (size / 2 + SLACK);
    Projected.forBlocks(
        placed,
        eye,
        block -> {
          Hit best = null;
          for (int i = 0; i < block.count; i++) {
            float squared =
                (block.u[i] - u) * (block.u[i] - u) + (block.v[i] - v) * (block.v[i] - v);
            if (squared <= reach * reach && !placed.item().hidden().has(block.first + i)) {
              Hit hit =
                  new Hit(
                      placed,
                      block.first + i,
                      block.depth[i],
                      Math.max(0, Math.sqrt(squared) - size / 2 - 1));
              best = best == null || BEST.compare(hit, best) < 0 ? hit : best;
            }
          }
          if (best != null) {
            hits.add(best);
          }
        });
    return hits.stream().min(BEST);
  }

  private static Optional<Hit> soft(Placed placed, Blobs blobs, Eye eye, double u, double v) {
    Similarity back = placed.toWorld().inverse();
    Vector3d from =
        back.apply(eye.unproject(u, v, eye.focus())).sub(placed.item().points().origin());
    Vector3d along = eye.direction(u, v).rotate(back.rotation());
    List<Veil> veils = Collections.synchronizedList(new ArrayList<>());
    Projected.forBlocks(
        placed,
        eye,
        block -> {
          for (int i = 0; i < block.count; i++) {
            int row = block.first + i;
            double squared =
                (block.u[i] - u) * (block.u[i] - u) + (block.v[i] - v) * (block.v[i] - v);
            double reach =
                3 * blobs.reach(row) * placed.toWorld().scale() / eye.pixelSize(block.depth[i]) + 2;
            if (squared <= reach * reach && !placed.item().hidden().has(row)) {
              // What is smaller than a pixel is drawn as a pixel.
              veils.add(
                  new Veil(
                      row,
                      block.depth[i],
                      Math.max(
                          blobs.alpha(row, from, along), blobs.opacity(row) * Math.exp(-squared))));
            }
          }
        });
    veils.sort(Comparator.comparingDouble(Veil::depth).thenComparingInt(Veil::row));
    Optional<Hit> best = Optional.empty();
    double most = 1 / 255.0;
    double through = 1;
    for (Veil veil : veils) {
      if (through * veil.alpha > most) {
        most = through * veil.alpha;
        best = Optional.of(new Hit(placed, veil.row, veil.depth, 0));
      }
      through *= 1 - veil.alpha;
    }
    return best;
  }
}
