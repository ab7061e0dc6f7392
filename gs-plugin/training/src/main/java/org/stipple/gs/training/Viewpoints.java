package org.stipple.gs.training;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.gs.splats.Ellipsoids;
import org.stipple.gs.splats.ShellMark;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Camera;
import org.stipple.scene.Golden;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Placed;
import org.stipple.scene.Rows;
import org.stipple.scene.Similarity;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Orbit;

/**
 * From where splats are likely to be looked at: near a capture's cameras, or else all round.
 *
 * <p>A view that takes in all splats may show only the outside of a backdrop or a room. But
 * training leaves splats about as wide as a pixel or two, so their width tells from how far they
 * were seen.
 */
final class Viewpoints {
  private static final int MAX_SIZE = 1600;
  private static final int WIDTH = 1024;
  private static final int HEIGHT = 768;
  private static final int ORBIT_VIEWS = 12;
  private static final int MOST_VIEWS = 48;
  private static final int SAMPLES = 4096;

  /** From so many of its radii away, a splat has a radius of about two pixels. */
  private static final double RADII = 400;

  /** How far a view strays from its camera, in radians about what that looks at. */
  private static final double STRAY = 0.15;

  private final List<Camera> cameras;

  /** Where some of the splats are, and from how far each is best seen. */
  private final List<Vector3d> subject;

  private final double[] distances;
  private final Orbit orbit;

  Viewpoints(SplatLayer splats, List<Camera> given) {
    cameras = given.stream().map(camera -> camera.limitedTo(MAX_SIZE)).toList();
    List<Placed> all = List.of(Placed.alone(splats));
    int[] rows = ShellMark.subject(splats).sample(SAMPLES);
    subject = Arrays.stream(rows).mapToObj(splats::position).toList();
    Orbit whole = Framing.around(Framing.opening(all), subject);
    Ellipsoids shapes = new Ellipsoids(splats);
    distances =
        Arrays.stream(rows)
            .mapToDouble(
                row ->
                    Math.clamp(
                        RADII * shapes.radius(row), whole.distance() / 256, whole.distance()))
            .toArray();
    orbit =
        rows.length == 0
            ? whole
            : whole.at(
                Percentiles.median(subject), Percentiles.of(rows.length, i -> distances[i], 0.5));
  }

  /**
   * The rows to draw in a {@link #view}. Without cameras, the shell would hide the rest in most.
   */
  Rows shown(SplatLayer splats) {
    return cameras.isEmpty() ? ShellMark.subject(splats) : Rows.NONE.complement(splats.count());
  }

  /** Those from which a loss is measured: evenly spaced cameras, or once around. */
  List<Camera> judges() {
    int count = cameras.isEmpty() ? ORBIT_VIEWS : Math.min(MOST_VIEWS, cameras.size());
    return IntStream.range(0, count)
        .mapToObj(
            k ->
                cameras.isEmpty()
                    ? camera(orbit.turned(orbit.target(), 2 * Math.PI * k / count, 0))
                    : cameras.get(k * cameras.size() / count))
        .toList();
  }

  String describeJudges() {
    return judges().size()
        + (cameras.isEmpty() ? " views on an orbit" : " of the capture's cameras");
  }

  /** One of endlessly many, of which any run is spread evenly. */
  Camera view(int number) {
    SplittableRandom random = new Noise(0).at(number, 0);
    double turn = Golden.fraction(number);
    if (cameras.isEmpty()) {
      int aim = random.nextInt(subject.size());
      Orbit near = orbit.at(subject.get(aim), distances[aim]).looking(orbit.front());
      return camera(
          near.turned(near.target(), 2 * Math.PI * turn, Math.asin(random.nextDouble(-1, 1))));
    }
    Camera camera = cameras.get((int) (turn * cameras.size()));
    Vector3d pivot = camera.pose().centre().fma(depth(camera), camera.pose().forward());
    Quaterniond stray =
        new Quaterniond()
            .rotationXYZ(
                STRAY * random.nextDouble(-1, 1),
                STRAY * random.nextDouble(-1, 1),
                STRAY * random.nextDouble(-1, 1));
    return camera
        .withPose(Similarity.about(pivot, 1, stray).apply(camera.pose()))
        .zoomed(random.nextDouble(0.9, 1.1));
  }

  /** How far the splats typically are from a view. */
  double distance() {
    return cameras.isEmpty() ? orbit.distance() : depth(cameras.get(cameras.size() / 2));
  }

  /** A camera may have only the shell in view. */
  private double depth(Camera camera) {
    double depth = Framing.depthFrom(camera, subject);
    return depth > 0 ? depth : orbit.distance();
  }

  private static Camera camera(Orbit from) {
    return from.eye(WIDTH, HEIGHT).camera();
  }
}
