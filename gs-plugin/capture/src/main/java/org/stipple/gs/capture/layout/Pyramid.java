package org.stipple.gs.capture.layout;

import java.util.List;
import java.util.Optional;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.scene.Pose;

/** A camera as the demos draw it, with the size of its picture at a depth of 1. */
record Pyramid(Pose pose, double width, double height) {
  private static final double SLACK = 0.01;

  /**
   * From the top right corner, the apex, and the top left, bottom left and bottom right corners, if
   * they make one.
   */
  static Optional<Pyramid> of(List<Vector3d> vertices) {
    Vector3d apex = vertices.get(1);
    Vector3d right =
        new Vector3d(vertices.get(0))
            .sub(vertices.get(2))
            .add(vertices.get(4))
            .sub(vertices.get(3))
            .div(2);
    Vector3d down =
        new Vector3d(vertices.get(3))
            .sub(vertices.get(2))
            .add(vertices.get(4))
            .sub(vertices.get(0))
            .div(2);
    Vector3d forward =
        new Vector3d(vertices.get(0))
            .add(vertices.get(2))
            .add(vertices.get(3))
            .add(vertices.get(4))
            .div(4)
            .sub(apex);
    double depth = forward.length();
    double width = right.length() / depth;
    double height = down.length() / depth;
    boolean flat =
        new Vector3d(vertices.get(2)).add(right).distance(vertices.get(0)) < SLACK * right.length();
    Matrix3d toWorld = new Matrix3d(right.normalize(), down.normalize(), forward.normalize());
    return flat && toWorld.determinant() > 1 - SLACK * SLACK
        ? Optional.of(
            new Pyramid(
                Pose.at(
                    toWorld.transpose().getNormalizedRotation(new Quaterniond()).normalize(), apex),
                width,
                height))
        : Optional.empty();
  }

  /** VGGT's are all one square shape, whatever the camera's. */
  boolean isSymbolic() {
    return Math.abs(width - Math.sqrt(0.5)) < SLACK && Math.abs(height - width) < SLACK;
  }
}
