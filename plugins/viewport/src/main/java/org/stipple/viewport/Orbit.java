package org.stipple.viewport;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Camera;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Column;
import org.stipple.scene.Percentiles;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Pose;

/**
 * The viewport's camera: it looks at a target from a distance, and turns about it as on a
 * turntable.
 */
record Orbit(Vector3dc target, Vector3dc forward, Vector3dc up, double distance) {
  /** Captures and splat files have y pointing down. */
  static final Orbit START =
      new Orbit(new Vector3d(), new Vector3d(0, 0.35, 1).normalize(), new Vector3d(0, -1, 0), 5);

  /** The focal length, in units of the picture's shorter side. */
  private static final double FOCAL = 1.1;

  /** How close, in radians, the view may come to straight up or down. */
  private static final double POLE = 0.02;

  private static final int SAMPLES = 4096;

  /**
   * Shows the bulk of the layers, whatever strays there are; a capture from behind its first
   * camera.
   */
  static Orbit framing(List<Placed> layers) {
    List<Vector3d> points = layers.stream().flatMap(Orbit::sample).toList();
    List<Matrix4d> cameras =
        layers.stream()
            .flatMap(
                placed ->
                    placed.layer() instanceof CameraLayer layer
                        ? layer.cameras().stream()
                            .map(
                                camera ->
                                    placed
                                        .toWorld()
                                        .mul(camera.pose().matrix().invertAffine(), new Matrix4d()))
                        : Stream.empty())
            .toList();
    List<Vector3d> subject =
        points.isEmpty()
            ? cameras.stream().map(camera -> camera.getTranslation(new Vector3d())).toList()
            : points;
    if (subject.isEmpty()) {
      return START;
    }
    Vector3d centre =
        new Vector3d(
            IntStream.range(0, 3)
                .mapToDouble(
                    axis -> Percentiles.of(subject.size(), i -> subject.get(i).get(axis), 0.5))
                .toArray());
    IntToDoubleFunction away = i -> subject.get(i).distance(centre);
    // A far backdrop may have more than a tenth of the points.
    double radius =
        Math.min(
            Percentiles.of(subject.size(), away, 0.9),
            4 * Percentiles.of(subject.size(), away, 0.5));
    double distance = radius > 0 ? 2.8 * radius : 1;
    if (cameras.isEmpty()) {
      return new Orbit(centre, START.forward, START.up, distance);
    }
    Vector3d up = new Vector3d();
    cameras.forEach(
        camera -> up.add(camera.transformDirection(new Vector3d(0, -1, 0)).normalize()));
    Vector3d ray = centre.sub(cameras.getFirst().getTranslation(new Vector3d()), new Vector3d());
    boolean usable = ray.cross(up, new Vector3d()).length() > POLE * ray.length() * cameras.size();
    return usable
        ? new Orbit(centre, ray.normalize(new Vector3d()), up.normalize(), 1.1 * ray.length())
            .turned(0.25, -0.05)
        : new Orbit(centre, START.forward, START.up, distance);
  }

  Camera camera(int width, int height) {
    double focal = FOCAL * Math.min(width, height);
    return new Camera(
        width,
        height,
        focal,
        focal,
        width / 2.0,
        height / 2.0,
        Pose.lookingAt(target.fma(-distance, forward, new Vector3d()), target, up));
  }

  /** Turns the scene to the right and towards the viewer, in radians. */
  Orbit turned(double right, double down) {
    double fromUp = forward.angle(up);
    double tilt = Math.clamp(fromUp + down, POLE, Math.PI - POLE) - fromUp;
    Vector3d side = right();
    return new Orbit(
        target,
        forward
            .rotateAxis(-tilt, side.x, side.y, side.z, new Vector3d())
            .rotateAxis(-right, up.x(), up.y(), up.z())
            .normalize(),
        up,
        distance);
  }

  /** Drags the scene, by shares of the picture's shorter side. */
  Orbit panned(double right, double down) {
    return new Orbit(target.sub(onPlane(right, down), new Vector3d()), forward, up, distance);
  }

  /** Scales the distance, and keeps in place what lies this far from the picture's middle. */
  Orbit zoomed(double factor, double right, double down) {
    double next = Math.clamp(distance * factor, 1e-9 * (1 + target.length()), 1e12);
    return new Orbit(onPlane(right, down).mul(1 - next / distance).add(target), forward, up, next);
  }

  private Vector3d right() {
    return forward.cross(up, new Vector3d()).normalize();
  }

  private Vector3d onPlane(double right, double down) {
    return forward
        .cross(right(), new Vector3d())
        .mul(down)
        .fma(right, right())
        .mul(distance / FOCAL);
  }

  private static Stream<Vector3d> sample(Placed placed) {
    if (!(placed.layer() instanceof PointLayer layer)) {
      return Stream.empty();
    }
    List<Column> xyz = PointLayer.XYZ.stream().map(layer.table()::column).toList();
    int samples = Math.min(SAMPLES, layer.count());
    return IntStream.range(0, samples)
        .map(i -> (int) ((long) i * layer.count() / samples))
        .mapToObj(
            row ->
                placed
                    .toWorld()
                    .transformPosition(
                        new Vector3d(xyz.get(0).get(row), xyz.get(1).get(row), xyz.get(2).get(row))
                            .add(layer.origin())));
  }
}
