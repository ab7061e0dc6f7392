package org.stipple.scene.select;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Blobs;
import org.stipple.scene.Placed;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Similarity;

/** Finds what is seen at a pixel. */
public final class Picker {
  /** With nothing right under the cursor, a point this many pixels away will do. */
  private static final double SLACK = 8;

  /** Pixels from a place to those that give its normal. */
  private static final double AROUND = 16;

  /**
   * What was picked: a row, or a mesh's triangle.
   *
   * @param depth that of the surface under the cursor
   * @param miss how many pixels it lies beside the cursor
   * @param position in the world: the row's, or the place on the triangle
   */
  public record Hit(Placed placed, int row, double depth, double miss, Vector3dc position) {}

  private record Met(Hit hit, double alpha) {}

  private static final Comparator<Hit> BEST =
      Comparator.comparingDouble(Hit::miss)
          .thenComparingDouble(Hit::depth)
          .thenComparingInt(Hit::row);

  private Picker() {}

  /** What adds most to the pixel, of all layers together; or else the nearest point beside it. */
  public static Optional<Hit> pick(
      List<Placed> layers, Eye eye, double u, double v, double pointSize) {
    List<Met> met = new ArrayList<>();
    for (Placed placed : layers) {
      Optional<Blobs> blobs =
          placed.layer() instanceof PointLayer points
              ? points.blobs(placed.item().look().style())
              : Optional.empty();
      if (blobs.isPresent()) {
        met.addAll(soft(placed, blobs.get(), eye, u, v));
      } else {
        (placed.layer() instanceof PointLayer
                ? point(placed, eye, (float) u, (float) v, pointSize)
                : Triangles.pick(placed, eye, u, v))
            .ifPresent(hit -> met.add(new Met(hit, hit.miss > 0 ? 0 : 1)));
      }
    }
    met.sort(Comparator.comparing(Met::hit, BEST));
    return Veil.strongest(
            IntStream.range(0, met.size())
                .mapToObj(k -> new Veil(k, met.get(k).hit.depth, met.get(k).alpha))
                .toList())
        .map(veil -> met.get(veil.row()).hit)
        .or(() -> met.stream().map(Met::hit).filter(hit -> hit.miss > 0).findFirst());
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
                      Math.max(0, Math.sqrt(squared) - size / 2 - 1),
                      placed.position(block.first + i));
              best = best == null || BEST.compare(hit, best) < 0 ? hit : best;
            }
          }
          if (best != null) {
            hits.add(best);
          }
        });
    return hits.stream().min(BEST);
  }

  private static List<Met> soft(Placed placed, Blobs blobs, Eye eye, double u, double v) {
    Similarity back = placed.toWorld().inverse();
    Vector3d from =
        back.apply(eye.unproject(u, v, eye.focus())).sub(placed.item().points().origin());
    Vector3d along = eye.direction(u, v).rotate(back.rotation());
    // Depth, for each unit along the ray in the layer's own frame.
    double deeper =
        placed.toWorld().scale() * eye.direction(u, v).dot(eye.camera().pose().forward());
    List<Met> met = Collections.synchronizedList(new ArrayList<>());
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
              double depth = eye.focus() + deeper * blobs.densest(row, from, along);
              met.add(
                  new Met(
                      new Hit(
                          placed,
                          row,
                          depth > eye.near() ? depth : block.depth[i],
                          0,
                          placed.position(row)),
                      Math.max(
                          blobs.alpha(row, from, along), blobs.opacity(row) * Math.exp(-squared))));
            }
          }
        });
    return met;
  }

  /**
   * The unit normal, towards the eye, of the surface around a pixel, if there is one. It is fitted
   * to places some pixels apart, since soft rows and points have no true surface.
   */
  public static Optional<Vector3d> normal(
      List<Placed> layers, Eye eye, double u, double v, double pointSize) {
    List<Vector3d> places = new ArrayList<>();
    for (int k = 0; k < 8; k++) {
      double x = u + AROUND * Math.cos(k * Math.PI / 4);
      double y = v + AROUND * Math.sin(k * Math.PI / 4);
      pick(layers, eye, x, y, pointSize)
          .ifPresent(hit -> places.add(eye.unproject(x, y, hit.depth)));
    }
    Vector3d sum = new Vector3d();
    for (int k = 2; k < places.size(); k++) {
      sum.add(
          places
              .get(k)
              .sub(places.getFirst(), new Vector3d())
              .cross(places.get(k - 1).sub(places.getFirst(), new Vector3d())));
    }
    return Optional.of(sum).filter(_ -> sum.length() > 0).map(Vector3d::normalize);
  }
}
