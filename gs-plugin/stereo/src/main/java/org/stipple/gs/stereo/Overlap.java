package org.stipple.gs.stereo;

import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.Projector;

/** Measures how much of each photo the others bear out, by the depths that the splats give them. */
public final class Overlap {
  private static final double SAME_DEPTH = 0.06;

  /** In the mean of the channels, from 0 to 1. It allows for another exposure. */
  private static final double SAME_COLOUR = 0.1;

  private Overlap() {}

  /** The share of the view's pixels that have a depth and are not backdrop, or 0 if it has none. */
  public static double of(int view, List<Drawn> all) {
    Drawn own = all.get(view);
    Camera camera = own.camera();
    Matrix4d toWorld = camera.pose().matrix().invertAffine();
    List<Projector> projectors = all.stream().map(other -> new Projector(other.camera())).toList();
    int known = 0;
    int shared = 0;
    for (int pixel = 0; pixel < own.depth().length; pixel++) {
      double depth = own.depth()[pixel];
      if (depth > 0 && depth < Stereo.FAR) {
        Vector3d point =
            toWorld.transformPosition(
                camera
                    .ray(pixel % camera.width() + 0.5, Math.floorDiv(pixel, camera.width()) + 0.5)
                    .mul(depth));
        boolean found = false;
        for (int other = 0; other < all.size() && !found; other++) {
          found =
              other != view
                  && shows(all.get(other), projectors.get(other), point, own.photo().rgb()[pixel]);
        }
        known++;
        shared += found ? 1 : 0;
      }
    }
    return (double) shared / Math.max(1, known);
  }

  /**
   * Any of the four pixels around the point will do, since fine texture falls differently in each
   * photo.
   */
  private static boolean shows(Drawn other, Projector projector, Vector3dc point, int rgb) {
    boolean inView = projector.project(point.x(), point.y(), point.z());
    int width = other.camera().width();
    for (int k = 0; k < 4 && inView; k++) {
      int x = Math.min((int) (projector.u() + k % 2 - 0.5), width - 1);
      int y = Math.min((int) (projector.v() + (k < 2 ? -0.5 : 0.5)), other.camera().height() - 1);
      if (Math.abs(other.depth()[y * width + x] / projector.depth() - 1) < SAME_DEPTH
          && Picture.difference(rgb, other.photo().rgb()[y * width + x]) < SAME_COLOUR) {
        return true;
      }
    }
    return false;
  }
}
