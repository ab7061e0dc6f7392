package org.stipple.scene.view;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Camera;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Placed;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Projector;
import org.stipple.scene.geometry.Patch;
import org.stipple.scene.mesh.MeshLayer;

/** Views that show the bulk of something, whatever strays it has. */
public final class Framing {
  private static final int SAMPLES = 4096;

  /** A cloud lies flat if it is this much thinner along an axis than along the others. */
  private static final double FLAT = 0.4;

  /** Against the square of the angle by which cameras turn. */
  private static final double MEAN_WEIGHT = 0.02;

  private Framing() {}

  /** Where the rows that are shown lie in the world, or without any the cameras. */
  public static List<Vector3d> subject(List<Placed> layers) {
    List<Vector3d> points = layers.stream().flatMap(placed -> subject(placed).stream()).toList();
    return points.isEmpty()
        ? cameras(layers).stream().map(camera -> camera.pose().centre()).toList()
        : points;
  }

  /** The same direction, from where the points fill the view. One point is only centred. */
  public static Orbit around(Orbit orbit, List<Vector3d> points) {
    if (points.isEmpty()) {
      return orbit;
    }
    Vector3d centre = centre(points);
    double radius = radius(withoutBackdrop(points), centre, 0.9);
    return orbit.at(centre, radius > 0 ? 2.8 * radius : orbit.distance());
  }

  /** Without what lies far beyond the rest, such as a sky, which may be many of the points. */
  public static List<Vector3d> withoutBackdrop(List<Vector3d> points) {
    Vector3d centre = centre(points);
    double reach = 4 * radius(points, centre, 0.5);
    return points.stream().filter(point -> point.distance(centre) <= reach).toList();
  }

  /**
   * The first view of what has just been opened: upright, and for a capture from its first camera.
   */
  public static Orbit opening(List<Placed> layers) {
    return opening(layers, cameras(layers));
  }

  /** The same, with cameras from elsewhere. */
  public static Orbit opening(List<Placed> layers, List<Camera> cameras) {
    List<Vector3d> points = subject(layers);
    if (points.isEmpty()) {
      return Orbit.START;
    }
    Vector3d up = new Vector3d();
    cameras.forEach(
        camera -> up.add(camera.pose().rotation().transformInverse(new Vector3d(0, -1, 0))));
    Orbit upright =
        standing(
            Orbit.START,
            up.length() > 0.1 * cameras.size()
                ? level(cameras, up.normalize())
                : ownUp(layers, points),
            points);
    Orbit framed =
        around(
            upright.looking(upright.front().fma(cameras.isEmpty() ? -0.5 : 0, upright.up())),
            points);
    double depth = cameras.isEmpty() ? 0 : depthFrom(cameras.getFirst(), points);
    return depth > 0 ? framed.through(cameras.getFirst(), depth).withOrthographic(false) : framed;
  }

  /** With another way up, and the grid under the points. */
  public static Orbit standing(Orbit orbit, Vector3dc up, List<Vector3d> points) {
    return orbit.withUp(
        up, points.isEmpty() ? 0 : Percentiles.of(points.size(), i -> points.get(i).dot(up), 0.01));
  }

  /** The median depth of the points that a camera has in its picture, or NaN. */
  public static double depthFrom(Camera camera, List<Vector3d> points) {
    Projector projector = new Projector(camera);
    return Percentiles.of(
        points.size(),
        i ->
            projector.project(points.get(i).x, points.get(i).y, points.get(i).z)
                ? projector.depth()
                : Double.NaN,
        0.5);
  }

  private static Vector3d centre(List<Vector3d> points) {
    return Percentiles.corner(points, 0.25).add(Percentiles.corner(points, 0.75)).div(2);
  }

  private static double radius(List<Vector3d> points, Vector3dc centre, double share) {
    return Percentiles.of(points.size(), i -> points.get(i).distance(centre), share);
  }

  /** Without cameras: what the first layer's file states, or else what is usual for its kind. */
  private static Vector3dc ownUp(List<Placed> layers, List<Vector3d> points) {
    Placed first = layers.getFirst();
    Optional<Upright> stated = first.item().attachment(Upright.class);
    if (stated.isPresent()) {
      return first.toWorld().rotation().transform(stated.get().up(), new Vector3d());
    }
    if (layers.stream().allMatch(placed -> placed.layer() instanceof PointCloud)) {
      return guessUp(points);
    }
    return first.layer() instanceof MeshLayer mesh ? mesh.up() : Orbit.START.up();
  }

  /**
   * The near plane of a still: where points or splats would have it, or else by what is looked at.
   */
  public static double nearPlane(List<Placed> layers, Vector3dc eye) {
    return layers.stream()
        .filter(placed -> placed.layer() instanceof PointLayer)
        .mapToDouble(
            placed ->
                placed.toWorld().scale()
                    * placed.item().points().nearPlane(placed.toWorld().inverse().apply(eye)))
        .min()
        .orElse(
            Math.max(
                1e-9,
                subject(layers).stream().mapToDouble(eye::distance).average().orElse(10) / 1000));
  }

  /**
   * Surveys have z up. A site with y upright has most of its points low, and a tail of them above.
   */
  private static Vector3dc guessUp(List<Vector3d> points) {
    Vector3d low = Percentiles.corner(points, 0.01);
    Vector3d high = Percentiles.corner(points, 0.99);
    Vector3d size = high.sub(low, new Vector3d());
    if (size.z < FLAT * Math.min(size.x, size.y)
        || Math.hypot(low.x, low.y) > 100 * PointLayer.FAR) {
      return new Vector3d(0, 0, 1);
    }
    boolean yUp =
        size.y < FLAT * Math.min(size.x, size.z)
            && Percentiles.median(points).y < (low.y + high.y) / 2;
    return yUp ? new Vector3d(0, 1, 0) : Orbit.START.up();
  }

  /** Those of all layers, in the world. */
  public static List<Camera> cameras(List<Placed> layers) {
    return layers.stream()
        .flatMap(
            placed ->
                placed.layer() instanceof CameraLayer layer
                    ? layer.cameras().stream()
                        .map(camera -> camera.withPose(placed.toWorld().apply(camera.pose())))
                    : Stream.empty())
        .toList();
  }

  /**
   * A mesh's vertices crowd where it has detail, so the corners of its box stand for it, many times
   * over.
   */
  private static List<Vector3d> subject(Placed placed) {
    return switch (placed.layer()) {
      case PointLayer points ->
          placed.sample(placed.item().hidden().complement(points.count()), SAMPLES);
      case MeshLayer _ ->
          Collections.nCopies(SAMPLES / 16, placed.corners()).stream()
              .flatMap(List::stream)
              .toList();
      default -> List.of();
    };
  }

  /**
   * Cameras are held level but look up and down, so up is across all their x axes. Where those are
   * alike, the mean of their ways up decides.
   */
  private static Vector3dc level(List<Camera> cameras, Vector3d mean) {
    Matrix3d scatter =
        new Matrix3d(mean, mean, mean).scale(mean).scale(-MEAN_WEIGHT * cameras.size());
    for (Camera camera : cameras) {
      Vector3d right = camera.pose().rotation().transformInverse(new Vector3d(1, 0, 0));
      scatter.add(new Matrix3d(right, right, right).scale(right));
    }
    Vector3dc across = Patch.of(mean, scatter).normal();
    return Math.abs(across.dot(mean)) > 0.5
        ? across.mul(Math.signum(across.dot(mean)), new Vector3d())
        : mean;
  }
}
