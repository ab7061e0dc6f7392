package org.stipple.scene.view;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Camera;
import org.stipple.scene.Pose;
import org.stipple.scene.Similarity;
import org.stipple.scene.select.Eye;

/**
 * The viewport's camera: it looks at a target from a distance, and turns as on a turntable.
 *
 * @param ground the grid's height along {@code up}
 * @param through a camera whose own lens and tilt it has, until it next moves
 */
public record Orbit(
    Vector3dc target,
    Vector3dc forward,
    Vector3dc up,
    double distance,
    double ground,
    boolean orthographic,
    @Nullable Camera through) {
  /** Captures and splat files have y pointing down. */
  public static final Orbit START =
      new Orbit(
          new Vector3d(),
          new Vector3d(0, 0.35, 1).normalize(),
          new Vector3d(0, -1, 0),
          5,
          0,
          false,
          null);

  /** The focal length, in units of the picture's shorter side. */
  private static final double FOCAL = 1.1;

  /** How close, in radians, the view may come to straight up or down. */
  private static final double POLE = 1e-6;

  public Eye eye(int width, int height) {
    if (through != null) {
      return new Eye(through.within(width, height), distance, false);
    }
    double focal = FOCAL * Math.min(width, height);
    return new Eye(
        new Camera(
            width,
            height,
            focal,
            focal,
            width / 2.0,
            height / 2.0,
            Pose.at(Pose.lookingAt(new Vector3d(), forward, up).rotation(), position())),
        distance,
        orthographic);
  }

  public Vector3d position() {
    return target.fma(-distance, forward, new Vector3d());
  }

  public Orbit withOrthographic(boolean next) {
    return new Orbit(target, forward, up, distance, ground, next, null);
  }

  /** The same view with another way up, as nearly as that allows. */
  public Orbit withUp(Vector3dc next, double nextGround) {
    return new Orbit(target, forward, next, distance, nextGround, orthographic, null)
        .looking(forward);
  }

  public Orbit at(Vector3dc nextTarget, double nextDistance) {
    return moved(nextTarget, forward, nextDistance);
  }

  /**
   * Looks at the same target along a direction. From straight above, the front is at the bottom.
   */
  public Orbit looking(Vector3dc direction) {
    Vector3d next = direction.normalize(new Vector3d());
    return moved(
        target,
        next.cross(up, new Vector3d()).length() < POLE
            ? next.fma(-2 * POLE * next.dot(up), front()).normalize()
            : next,
        distance);
  }

  /** Turns on the spot towards a place. Without perspective it slides there. */
  public Orbit facing(Vector3dc place) {
    Vector3d ray = place.sub(position(), new Vector3d());
    return orthographic || ray.length() == 0
        ? at(place, distance)
        : at(place, ray.length()).looking(ray);
  }

  /** The level direction of the front view: along z, or along y where z is up. */
  public Vector3d front() {
    return frontOf(up);
  }

  /** The same for any way up. */
  public static Vector3d frontOf(Vector3dc up) {
    Vector3d axis =
        up.maxComponent() == 2
            ? new Vector3d(0, Math.signum(up.z()), 0)
            : new Vector3d(0, 0, up.maxComponent() == 1 ? -Math.signum(up.y()) : 1);
    return axis.fma(-axis.dot(up), up).normalize();
  }

  /** Stands where a camera of the world does, with its own lens, looking so far ahead. */
  public Orbit through(Camera camera, double depth) {
    Vector3d ahead = camera.pose().forward();
    Orbit there = at(camera.pose().centre().fma(depth, ahead), depth).looking(ahead);
    return new Orbit(there.target, there.forward, up, depth, ground, false, camera);
  }

  /** The same picture, with the target at another depth. */
  public Orbit focused(double depth) {
    return orthographic || !(depth > 0)
        ? this
        : new Orbit(position().fma(depth, forward), forward, up, depth, ground, false, through);
  }

  /** Turns the scene about a place, to the right and towards the viewer, in radians. */
  public Orbit turned(Vector3dc pivot, double right, double down) {
    double fromUp = Math.atan2(forward.cross(up, new Vector3d()).length(), forward.dot(up));
    double tilt = Math.clamp(fromUp + down, 2 * POLE, Math.PI - 2 * POLE) - fromUp;
    Quaterniond turn = new Quaterniond().fromAxisAngleRad(up, -right).rotateAxis(-tilt, right());
    return moved(
        Similarity.about(pivot, 1, turn).apply(target),
        turn.transform(forward, new Vector3d()).normalize(),
        distance);
  }

  /** Drags the scene, by shares of the picture's shorter side. */
  public Orbit panned(double right, double down) {
    return at(target.sub(onPlane(right, down), new Vector3d()), distance);
  }

  /** Scales the distance, and keeps in place what lies this far from the picture's middle. */
  public Orbit zoomed(double factor, double right, double down) {
    double next = Math.clamp(distance * factor, 1e-9 * (1 + target.length()), 1e12);
    return at(onPlane(right, down).mul(1 - next / distance).add(target), next);
  }

  /** Moves to the right, up and forward, by shares of the distance. */
  public Orbit flown(Vector3dc by) {
    return at(
        right().mul(by.x()).fma(by.y(), up).fma(by.z(), forward).mul(distance).add(target),
        distance);
  }

  private Orbit moved(Vector3dc nextTarget, Vector3dc nextForward, double nextDistance) {
    return new Orbit(nextTarget, nextForward, up, nextDistance, ground, orthographic, null);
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
}
