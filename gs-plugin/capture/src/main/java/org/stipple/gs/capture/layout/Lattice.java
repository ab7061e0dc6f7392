package org.stipple.gs.capture.layout;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.stipple.gs.capture.DepthMap;
import org.stipple.gs.capture.Photo;
import org.stipple.scene.Camera;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Picture;
import org.stipple.scene.Projector;

/**
 * Recovers what a demo's GLB drops: the principal point, which MASt3R refines, and the depth map. A
 * view's own points lie exactly on its pixels, and have their colours.
 */
final class Lattice {
  private static final int SAMPLES = 100_000;
  private static final int BINS = 32;

  /** How far from the middle the principal point is looked for, in pixels. */
  private static final int REACH = 48;

  /** A point of a mesh has the mean colour of its faces, so not quite its pixel's. */
  private static final float SAME_COLOUR = 0.15f;

  /** A sampled point, and where the camera as it was drawn sees it. */
  private record Seen(double u, double v, int rgb) {}

  private Lattice() {}

  static Shot recover(Shot shot, float[][] positions, IntUnaryOperator colours) {
    Photo own = shot.own();
    if (own == null) {
      return shot;
    }
    Projector projector = new Projector(shot.camera());
    int count = positions[0].length;
    List<Seen> seen =
        IntStream.range(0, Math.min(count, SAMPLES))
            .map(k -> (int) ((long) k * count / Math.min(count, SAMPLES)))
            .filter(row -> projector.project(positions, row))
            .mapToObj(row -> new Seen(projector.u(), projector.v(), colours.applyAsInt(row)))
            .toList();
    List<Seen> aligned = aligned(seen);
    if (aligned.isEmpty()) {
      return shot;
    }
    Picture picture = own.read();
    Vector2d shift = shift(aligned, picture);
    Camera camera = shot.camera().shifted(shift.x, shift.y);
    DepthMap depth = DepthMap.ofNetwork(camera, new float[picture.rgb().length]);
    Projector centres = new Projector(depth.camera());
    float[] best = new float[depth.z().length];
    Arrays.fill(best, SAME_COLOUR);
    for (int row = 0; row < count; row++) {
      if (centres.project(positions, row) && DepthMap.isCentred(centres)) {
        float error = Picture.difference(colours.applyAsInt(row), picture.rgb()[centres.pixel()]);
        if (error < best[centres.pixel()]) {
          best[centres.pixel()] = error;
          depth.z()[centres.pixel()] = (float) centres.depth();
        }
      }
    }
    return shot.withCamera(camera).seeing(own, depth);
  }

  /** The points that all lie at one place within their pixels, if far more do so than by chance. */
  private static List<Seen> aligned(List<Seen> seen) {
    List<Seen> most =
        seen.stream()
            .collect(
                Collectors.groupingBy(
                    point ->
                        Math.round(point.u * BINS) % BINS * BINS
                            + Math.round(point.v * BINS) % BINS,
                    TreeMap::new,
                    Collectors.toList()))
            .values()
            .stream()
            .max(Comparator.comparingInt(List::size))
            .orElse(List.of());
    return most.size() > 20 + 3.0 * seen.size() / (BINS * BINS) ? most : List.of();
  }

  /** The move that puts them on whole pixels, and on those of their own colours. */
  private static Vector2d shift(List<Seen> aligned, Picture picture) {
    Seen any = aligned.getFirst();
    double right =
        -any.u % 1
            - Percentiles.of(
                aligned.size(), k -> Math.IEEEremainder(aligned.get(k).u - any.u, 1), 0.5);
    double down =
        -any.v % 1
            - Percentiles.of(
                aligned.size(), k -> Math.IEEEremainder(aligned.get(k).v - any.v, 1), 0.5);
    int step = Math.ceilDiv(aligned.size(), 200);
    Vector2d best = new Vector2d();
    double least = Double.POSITIVE_INFINITY;
    for (double y = down - REACH; y < REACH; y++) {
      for (double x = right - REACH; x < REACH; x++) {
        // In a picture of one colour, the middle wins.
        double error = 1e-6 * (x * x + y * y);
        for (int k = 0; k < aligned.size() && error < least; k += step) {
          Seen point = aligned.get(k);
          error +=
              Picture.difference(point.rgb, picture.sample(point.u + x + 0.5, point.v + y + 0.5));
        }
        if (error < least) {
          least = error;
          best.set(x, y);
        }
      }
    }
    return best.length() < 1e-2 ? best.zero() : best;
  }
}
