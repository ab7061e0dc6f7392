package org.stipple.editor.tools;

import java.awt.Shape;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Similarity;
import org.stipple.scene.select.Eye;
import org.stipple.viewport.Sketch;

/**
 * Handles around a pivot, and the map that dragging each gives. Handles 0 to 2 belong to the
 * world's axes.
 */
enum Gizmo {
  MOVE,
  TURN,
  SCALE;

  /** How near a handle, in pixels, a press takes it. */
  static final int REACH = 9;

  /** The handle that belongs to no axis. */
  static final int FREE = 3;

  private static final int ARM_PIXELS = 80;
  private static final double SNAP = Math.toRadians(15);

  /**
   * How far from a place, along an axis, lies the point that is nearest to a pixel's ray. 0 where
   * the axis points at the eye.
   */
  static double along(Eye eye, Vector3dc place, int axis, Point2D pixel) {
    Vector3d ray = eye.direction(pixel.getX(), pixel.getY());
    Vector3d offset = eye.unproject(pixel.getX(), pixel.getY(), eye.focus()).sub(place);
    double across = 1 - ray.get(axis) * ray.get(axis);
    return across < 1e-3 ? 0 : (offset.get(axis) - ray.get(axis) * offset.dot(ray)) / across;
  }

  /** Each handle's outline on the screen, by its number. */
  Map<Integer, Shape> handles(Eye eye, Vector3dc pivot) {
    Map<Integer, Shape> handles = new LinkedHashMap<>();
    double arm = ARM_PIXELS * eye.pixelSize(eye.project(pivot).z);
    Sketch.pixel(eye, pivot)
        .ifPresent(
            centre -> {
              if (this != TURN) {
                handles.put(FREE, Sketch.circle(centre, this == MOVE ? REACH - 2 : ARM_PIXELS));
              }
              for (int axis = 0; axis < 3 && this != SCALE; axis++) {
                Vector3d tip = unit(axis).mul(arm).add(pivot);
                Path2D path =
                    new Path2D.Double(
                        Sketch.path(
                            eye,
                            this == MOVE
                                ? List.of(pivot, tip)
                                : Sketch.ring(
                                    pivot, unit(axis + 1).mul(arm), unit(axis + 2).mul(arm))));
                Sketch.pixel(eye, tip)
                    .filter(_ -> this == MOVE)
                    .ifPresent(at -> path.append(Sketch.circle(at, 4), false));
                handles.put(axis, path);
              }
            });
    return handles;
  }

  Similarity drag(Eye eye, Vector3dc pivot, int handle, Point2D from, Point2D to, boolean snaps) {
    Vector3d centre = eye.project(pivot);
    return switch (this) {
      case MOVE ->
          Similarity.shift(
              handle == FREE
                  ? eye.unproject(to.getX(), to.getY(), centre.z)
                      .sub(eye.unproject(from.getX(), from.getY(), centre.z))
                  : unit(handle)
                      .mul(along(eye, pivot, handle, to) - along(eye, pivot, handle, from)));
      case TURN -> {
        double swept =
            Math.atan2(to.getY() - centre.y, to.getX() - centre.x)
                - Math.atan2(from.getY() - centre.y, from.getX() - centre.x);
        // Clockwise on the screen is right-handed about an axis that points away.
        double angle = eye.direction(centre.x, centre.y).get(handle) < 0 ? -swept : swept;
        yield Similarity.about(
            pivot,
            1,
            new Quaterniond()
                .fromAxisAngleRad(unit(handle), snaps ? Math.rint(angle / SNAP) * SNAP : angle));
      }
      case SCALE ->
          Similarity.about(
              pivot,
              Math.max(1, to.distance(centre.x, centre.y)) / from.distance(centre.x, centre.y),
              new Quaterniond());
    };
  }

  /** What a drag has done so far, in a few words. */
  String describe(Similarity map) {
    double degrees = Math.toDegrees(map.rotation().angle());
    return switch (this) {
      case MOVE -> Sketch.number(map.translation().length());
      case TURN -> String.format(Locale.ROOT, "%.1f degrees", Math.min(degrees, 360 - degrees));
      case SCALE -> "x " + Sketch.number(map.scale());
    };
  }

  private static Vector3d unit(int axis) {
    return new Vector3d().setComponent(axis % 3, 1);
  }
}
