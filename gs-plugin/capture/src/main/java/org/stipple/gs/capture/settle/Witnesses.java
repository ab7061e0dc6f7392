package org.stipple.gs.capture.settle;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.gs.capture.Distortion;
import org.stipple.scene.Camera;
import org.stipple.scene.Golden;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;

/** Some of a cloud's points with their colours, against which cameras are tried. */
final class Witnesses {
  private static final int MOST = 60_000;
  private static final int MOST_IN_VIEW = 6_000;

  private final Vector3dc origin;
  private final float[][] positions = new float[3][];
  private final int[] colours;

  /** A cloud of one colour has none. */
  Witnesses(PointCloud cloud) {
    int count = cloud.count();
    // Even steps would fall into step with the rows of a network's pictures.
    int[] rows =
        IntStream.range(0, Math.min(count, MOST))
            .map(k -> count <= MOST ? k : Golden.place(k, count))
            .sorted()
            .toArray();
    int[] rgb = Arrays.stream(rows).map(cloud.colours()).toArray();
    colours = Arrays.stream(rgb).allMatch(colour -> colour == rgb[0]) ? new int[0] : rgb;
    origin = cloud.origin();
    Arrays.setAll(
        positions, axis -> cloud.table().column(PointLayer.XYZ.get(axis)).gather(rows).toFloats());
  }

  boolean isEmpty() {
    return colours.length == 0;
  }

  /** Those in a camera's picture or a little outside it. */
  Sighting seenBy(Camera camera, Distortion lens) {
    Matrix4d toCamera = camera.pose().relativeTo(origin).matrix();
    boolean pinhole = lens.projection() == Distortion.Projection.PINHOLE;
    // Far outside the picture, a lens's polynomial turns back into it.
    double across =
        pinhole ? 1.2 * Math.max(camera.cx(), camera.width() - camera.cx()) / camera.fx() : 3;
    double down =
        pinhole ? 1.2 * Math.max(camera.cy(), camera.height() - camera.cy()) / camera.fy() : 3;
    float[] rays = new float[2 * colours.length];
    int[] rgb = new int[colours.length];
    int count = 0;
    Vector3d point = new Vector3d();
    Vector2d ray = new Vector2d();
    for (int row = 0; row < colours.length; row++) {
      toCamera.transformPosition(
          point.set(positions[0][row], positions[1][row], positions[2][row]));
      if (Math.abs(point.x) < across * point.z && Math.abs(point.y) < down * point.z) {
        lens.bend(ray.set(point.x, point.y).div(point.z));
        rays[2 * count] = (float) ray.x;
        rays[2 * count + 1] = (float) ray.y;
        rgb[count++] = colours[row];
      }
    }
    int step = Math.max(1, count / MOST_IN_VIEW);
    for (int k = 0; k < count / step; k++) {
      System.arraycopy(rays, 2 * k * step, rays, 2 * k, 2);
      rgb[k] = rgb[k * step];
    }
    return new Sighting(rays, Arrays.copyOf(rgb, count / step));
  }
}
