package org.stipple.scene;

import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A rigid map from world to camera, {@code Xc = R Xw + t}, with x right, y down and z forward. */
public record Pose(Quaterniondc rotation, Vector3dc translation) {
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

  /** Where the camera stands in the world. */
  public Vector3d centre() {
    return rotation.transformInverse(translation, new Vector3d()).negate();
  }

  public Matrix4d matrix() {
    return new Matrix4d().translation(translation).rotate(rotation);
  }

  /** The same camera, for points that are given relative to {@code origin}. */
  public Pose relativeTo(Vector3dc origin) {
    return new Pose(rotation, rotation.transform(origin, new Vector3d()).add(translation));
  }
}
