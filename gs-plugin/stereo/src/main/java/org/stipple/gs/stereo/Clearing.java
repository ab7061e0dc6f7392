package org.stipple.gs.stereo;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Percentiles;

/**
 * The space around the cameras and between neighbouring ones. The photographer moved through it and
 * viewers will, so no guess may be put there: it would fill their picture.
 */
final class Clearing {
  private static final int NEIGHBOURS = 3;

  /** It reaches this share of the way to the nearest things that the cameras are sure of. */
  private static final double REACH = 0.8;

  /** All within a radius of the line from a camera to a neighbour. */
  private record Way(Vector3dc from, Vector3dc along, double radius) {
    boolean contains(Vector3dc point) {
      double x = point.x() - from.x();
      double y = point.y() - from.y();
      double z = point.z() - from.z();
      double share = Math.clamp(along.dot(x, y, z) / (along.lengthSquared() + 1e-30), 0, 1);
      return Vector3d.lengthSquared(
              x - share * along.x(), y - share * along.y(), z - share * along.z())
          < radius * radius;
    }
  }

  private final List<Way> ways = new ArrayList<>();

  Clearing(List<Relief> reliefs) {
    List<Vector3d> eyes =
        reliefs.stream().map(relief -> relief.sight.camera.pose().centre()).toList();
    double[] radii = reliefs.stream().mapToDouble(Clearing::radius).toArray();
    for (int view = 0; view < eyes.size(); view++) {
      Vector3d eye = eyes.get(view);
      double radius = radii[view];
      IntStream.range(0, eyes.size())
          .boxed()
          .sorted(Comparator.comparingDouble(other -> eyes.get(other).distance(eye)))
          .limit(1 + NEIGHBOURS)
          .forEachOrdered(
              other ->
                  ways.add(
                      new Way(
                          eye,
                          eyes.get(other).sub(eye, new Vector3d()),
                          Math.min(radius, radii[other]))));
    }
  }

  boolean contains(Vector3dc point) {
    for (Way way : ways) {
      if (way.contains(point)) {
        return true;
      }
    }
    return false;
  }

  private static double radius(Relief relief) {
    double near =
        Percentiles.of(
            relief.slack.length,
            cell -> relief.isSure(cell) ? relief.nearness[cell] : Double.NaN,
            0.95);
    return Double.isNaN(near) ? 0 : REACH / near;
  }
}
