package org.stipple.scene.select;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.scene.Placed;
import org.stipple.scene.Similarity;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;

/** Finds the triangle of a mesh that is seen at a pixel. */
final class Triangles {
  private static final Veil MISSED = new Veil(-1, Double.NaN, 0);

  private Triangles() {}

  /** Empty for a layer that is no mesh. */
  static Optional<Picker.Hit> pick(Placed placed, Eye eye, double u, double v) {
    if (!(placed.layer() instanceof MeshLayer mesh)) {
      return Optional.empty();
    }
    Similarity back = placed.toWorld().inverse();
    Vector3d start = eye.unproject(u, v, eye.focus());
    double nearest = -start.distance(eye.unproject(u, v, eye.near())) / placed.toWorld().scale();
    Vector3d along = eye.direction(u, v).rotate(back.rotation());
    return mesh.parts().parallelStream()
        .flatMap(
            part ->
                nearest(part, back.apply(start).sub(part.vertices().origin()), along, nearest)
                    .stream())
        .min(Comparator.comparingDouble(Veil::depth))
        .map(
            met -> {
              Vector3d place =
                  eye.direction(u, v).mul(met.depth() * placed.toWorld().scale()).add(start);
              return new Picker.Hit(placed, met.row(), eye.project(place).z, 0, place);
            });
  }

  /** With the vertices in a frame whose z is the ray, a triangle is met if it covers the origin. */
  private static Optional<Veil> nearest(
      MeshPart part, Vector3d from, Vector3d along, double least) {
    float[][] seen = part.vertices().positions();
    Quaterniond turn = new Quaterniond().rotationTo(along, new Vector3d(0, 0, 1));
    new Similarity(1, turn, turn.transform(from, new Vector3d()).negate()).apply(seen);
    float[] x = seen[0];
    float[] y = seen[1];
    return IntStream.range(0, part.triangles())
        .parallel()
        .<Veil>mapToObj(
            triangle -> {
              int a = part.corners().getInt(3 * triangle);
              int b = part.corners().getInt(3 * triangle + 1);
              int c = part.corners().getInt(3 * triangle + 2);
              double first = (double) x[b] * y[c] - (double) x[c] * y[b];
              double second = (double) x[c] * y[a] - (double) x[a] * y[c];
              double third = (double) x[a] * y[b] - (double) x[b] * y[a];
              return first * second < 0 || second * third < 0 || first * third < 0
                  ? MISSED
                  : new Veil(
                      triangle,
                      (first * seen[2][a] + second * seen[2][b] + third * seen[2][c])
                          / (first + second + third),
                      1);
            })
        .filter(met -> met.depth() > least)
        .min(Comparator.comparingDouble(Veil::depth));
  }
}
