package org.stipple.scene;

import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The map {@code x -> scale (rotation x) + translation}. */
public record Similarity(double scale, Quaterniondc rotation, Vector3dc translation) {
  public Vector3d apply(Vector3dc point) {
    return rotation.transform(point, new Vector3d()).mul(scale).add(translation);
  }

  /** The camera that sees the mapped world as this one saw the old. */
  public Pose apply(Pose pose) {
    return Pose.at(
        pose.rotation().mul(rotation.conjugate(new Quaterniond()), new Quaterniond()),
        apply(pose.centre()));
  }

  /** This map, and then another. */
  public Similarity then(Similarity next) {
    return new Similarity(
        scale * next.scale,
        next.rotation.mul(rotation, new Quaterniond()),
        next.apply(translation));
  }

  public Similarity inverse() {
    Quaterniond back = rotation.conjugate(new Quaterniond());
    return new Similarity(1 / scale, back, back.transform(translation, new Vector3d()).div(-scale));
  }

  /** Maps positions that go {@code [axis][row]}, in place. */
  public void apply(float[][] positions) {
    Matrix4d matrix = new Matrix4d().translation(translation).rotate(rotation).scale(scale);
    Vector3d point = new Vector3d();
    for (int row = 0; row < positions[0].length; row++) {
      matrix.transformPosition(point.set(positions[0][row], positions[1][row], positions[2][row]));
      for (int axis = 0; axis < 3; axis++) {
        positions[axis][row] = (float) point.get(axis);
      }
    }
  }
}
