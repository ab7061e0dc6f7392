package org.stipple.gs.training;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Camera;
import org.stipple.scene.Placed;
import org.stipple.scene.Similarity;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Orbit;

/** From where splats are likely to be looked at: near a capture's cameras, or else all round. */
final class Viewpoints {
  private static final int MAX_SIZE = 1600;
  private static final int WIDTH = 1024;
  private static final int HEIGHT = 768;
  private static final int ORBIT_VIEWS = 12;
  private static final int MOST_VIEWS = 48;

  /** How far a view strays from its camera, in radians about what that looks at. */
  private static final double STRAY = 0.15;

  /** Multiples of this fall evenly in 0..1, however many are taken. */
  private static final double GOLDEN = 0.6180339887498949;

  private final List<Camera> cameras;
  private final List<Vector3d> subject;
  private final Orbit orbit;

  Viewpoints(SplatLayer splats, List<Camera> given) {
    List<Placed> layers = List.of(Placed.alone(splats));
    subject = Framing.subject(layers);
    orbit = Framing.opening(layers);
    cameras = given.stream().map(camera -> camera.limitedTo(MAX_SIZE)).toList();
  }

  /** Those from which a loss is measured: evenly spaced cameras, or once around. */
  List<Camera> judges() {
    int count = cameras.isEmpty() ? ORBIT_VIEWS : Math.min(MOST_VIEWS, cameras.size());
    return IntStream.range(0, count)
        .mapToObj(
            k ->
                cameras.isEmpty()
                    ? camera(orbit.turned(orbit.target(), 2 * Math.PI * k / count, 0.3))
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
    double turn = number * GOLDEN % 1;
    if (cameras.isEmpty()) {
      // The nearest stand among the splats and look across them, as in a room.
      double distance = orbit.distance() * StrictMath.pow(8, -random.nextDouble());
      return camera(
          orbit
              .at(orbit.target(), distance)
              .turned(orbit.target(), 2 * Math.PI * turn, Math.asin(random.nextDouble(-1, 1))));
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
    return cameras.isEmpty() ? orbit.distance() / 2 : depth(cameras.get(cameras.size() / 2));
  }

  private double depth(Camera camera) {
    return Framing.depthFrom(camera, subject);
  }

  private static Camera camera(Orbit from) {
    return from.eye(WIDTH, HEIGHT).camera();
  }
}
