package org.stipple.gs.splats;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Blobs;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;

/** Splats' shapes, for picking and selecting. */
public final class Ellipsoids implements Blobs {
  private final Column[] position;
  private final Column[] scale;
  private final Column[] rotation;
  private final Column logit;

  public Ellipsoids(SplatLayer splats) {
    position = splats.columns(PointLayer.XYZ);
    scale = splats.columns(SplatLayer.SCALE);
    rotation = splats.columns(SplatLayer.ROTATION);
    logit = splats.table().column(SplatLayer.OPACITY);
  }

  @Override
  public float reach(int row) {
    return (float)
        Math.exp(Math.max(scale[0].get(row), Math.max(scale[1].get(row), scale[2].get(row))));
  }

  /** The geometric mean of the two longest axes. */
  @Override
  public float radius(int row) {
    double a = scale[0].get(row);
    double b = scale[1].get(row);
    double c = scale[2].get(row);
    return (float) Math.exp(Math.max(a + b, Math.max(a + c, b + c)) / 2);
  }

  @Override
  public float opacity(int row) {
    return (float) (1 / (1 + Math.exp(-logit.get(row))));
  }

  /** That at the line's nearest approach, where the splat is a unit ball. */
  @Override
  public double alpha(int row, Vector3dc from, Vector3dc direction) {
    Vector3d start = inBall(row, offset(row, from));
    double alpha =
        opacity(row)
            * Math.exp(-start.cross(inBall(row, direction).normalize()).lengthSquared() / 2);
    return alpha > 0 ? Math.min(0.99, alpha) : 0;
  }

  @Override
  public double densest(int row, Vector3dc from, Vector3dc direction) {
    Vector3d along = inBall(row, direction);
    return -inBall(row, offset(row, from)).dot(along) / along.lengthSquared();
  }

  /** Its shortest axis, of unit length. */
  public Vector3d normal(int row) {
    return turn(row).transform(new Vector3d().setComponent(sizes(row).minComponent(), 1));
  }

  /** Of unit length. */
  public Quaterniond turn(int row) {
    Quaterniond turn =
        new Quaterniond(
            rotation[1].get(row), rotation[2].get(row), rotation[3].get(row), rotation[0].get(row));
    return turn.lengthSquared() > 0 ? turn.normalize() : turn.identity();
  }

  private Vector3d offset(int row, Vector3dc place) {
    return new Vector3d(place)
        .sub(position[0].get(row), position[1].get(row), position[2].get(row));
  }

  private Vector3d inBall(int row, Vector3dc vector) {
    return turn(row).transformInverse(new Vector3d(vector)).div(sizes(row));
  }

  Vector3d sizes(int row) {
    return new Vector3d(
            Math.exp(scale[0].get(row)), Math.exp(scale[1].get(row)), Math.exp(scale[2].get(row)))
        .max(new Vector3d(1e-6 * reach(row)));
  }
}
