package org.stipple.scene;

import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A rigid map from world to camera, {@code Xc = R Xw + t}, with x right, y down and z forward. */
public record Pose(Quaterniondc rotation, Vector3dc translation) {
  public static final Pose IDENTITY = new Pose(new Quaterniond(), new Vector3d());

  /** The pose of a camera that stands at {@code centre}. */
  public static Pose at(Quaterniondc rotation, Vector3dc centre) {
    return new Pose(rotation, rotation.transform(centre, new Vector3d()).negate());
  }

  public static Pose lookingAt(Vector3dc centre, Vector3dc target, Vector3dc up) {
    Vector3d forward = target.sub(centre, new Vector3d()).normalize();
    Vector3d right = forward.cross(up, new Vector3d()).normalize();
    Vector3d down = forward.cross(right, new Vector3d());
    return at(
        new Matrix3d(right, down, forward).transpose().getNormalizedRotation(new Quaterniond()),
        centre);
  }

  /** The map from camera to world, or back, if this one was really that. */
  public Pose inverse() {
    return new Pose(rotation.conjugate(new Quaterniond()), centre());
  }

  /** The same camera with its y and z reversed, as between OpenGL's axes and ours. */
  public Pose flipped() {
    return new Pose(
        new Quaterniond(1, 0, 0, 0).mul(rotation), translation.mul(1, -1, -1, new Vector3d()));
  }

  /** Where the camera stands in the world. */
  public Vector3d centre() {
    return rotation.transformInverse(translation, new Vector3d()).negate();
  }

  /** The radians by which another camera is turned from this one. */
  public double angleTo(Pose other) {
    double angle = rotation.difference(other.rotation, new Quaterniond()).angle();
    return Math.min(angle, 2 * Math.PI - angle);
  }

  public Matrix4d matrix() {
    return new Matrix4d().translation(translation).rotate(rotation);
  }

  /**
   * The pose after the world is turned a little and shifted in the camera's frame.
   *
   * @param step starts with the shift's x, y and z, then the radians about each
   */
  public Pose nudged(double[] step) {
    Quaterniond turn = new Quaterniond(step[3] / 2, step[4] / 2, step[5] / 2, 1).normalize();
    Vector3d moved = turn.transform(translation, new Vector3d()).add(step[0], step[1], step[2]);
    return new Pose(turn.mul(rotation), moved);
  }

  /** The same camera, for points that are given relative to {@code origin}. */
  public Pose relativeTo(Vector3dc origin) {
    return new Pose(rotation, rotation.transform(origin, new Vector3d()).add(translation));
  }

  /** The way in which the camera looks, in the world. */
  public Vector3d forward() {
    return rotation.transformInverse(new Vector3d(0, 0, 1));
  }
}
