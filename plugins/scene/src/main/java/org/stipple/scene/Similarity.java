package org.stipple.scene;

import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The map {@code x -> scale (rotation x) + translation}. */
public record Similarity(double scale, Quaterniondc rotation, Vector3dc translation) {
  public static final Similarity IDENTITY = shift(new Vector3d());

  public static Similarity shift(Vector3dc by) {
    return new Similarity(1, new Quaterniond(), by);
  }

  /** Scales and turns about a place. */
  public static Similarity about(Vector3dc pivot, double scale, Quaterniondc rotation) {
    return new Similarity(
        scale, rotation, rotation.transform(pivot, new Vector3d()).mul(-scale).add(pivot));
  }

  /** The turn by right-handed degrees about x, then y, then z. */
  public static Quaterniond turn(Vector3dc degrees) {
    return new Quaterniond()
        .rotationZYX(
            Math.toRadians(degrees.z()), Math.toRadians(degrees.y()), Math.toRadians(degrees.x()));
  }

  /** The degrees that {@link #turn} makes the rotation of. */
  public Vector3d degrees() {
    Matrix3d m = new Matrix3d().set(rotation);
    double level = Math.hypot(m.m00, m.m01);
    // A quarter turn about y makes x and z one axis.
    boolean locked = level < 1e-7;
    return new Vector3d(
            locked ? Math.atan2(-m.m21, m.m11) : Math.atan2(m.m12, m.m22),
            Math.atan2(-m.m02, level),
            locked ? 0 : Math.atan2(m.m01, m.m00))
        .mul(180 / Math.PI);
  }

  public boolean isIdentity() {
    return scale == 1 && translation.length() == 0 && !turns();
  }

  public boolean turns() {
    return rotation.x() != 0 || rotation.y() != 0 || rotation.z() != 0;
  }

  public Matrix4d matrix() {
    return new Matrix4d().translation(translation).rotate(rotation).scale(scale);
  }

  /** Maps a table's positions, and turns its normals if it has any. */
  public Table apply(Table table) {
    Table moved = apply(table, PointLayer.XYZ);
    return turns() && PointLayer.NORMAL.stream().allMatch(table::has)
        ? new Similarity(1, rotation, new Vector3d()).apply(moved, PointLayer.NORMAL)
        : moved;
  }

  private Table apply(Table table, List<String> names) {
    float[][] vectors =
        names.stream().map(name -> table.column(name).toFloats()).toArray(float[][]::new);
    apply(vectors);
    return table.withFloats(names, vectors);
  }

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
    Matrix4d matrix = matrix();
    Vector3d point = new Vector3d();
    for (int row = 0; row < positions[0].length; row++) {
      matrix.transformPosition(point.set(positions[0][row], positions[1][row], positions[2][row]));
      for (int axis = 0; axis < 3; axis++) {
        positions[axis][row] = (float) point.get(axis);
      }
    }
  }
}
