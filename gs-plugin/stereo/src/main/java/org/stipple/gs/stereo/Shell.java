package org.stipple.gs.stereo;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Camera;
import org.stipple.scene.PointCloud;

/**
 * A soft backdrop for what no photo shows: each photo's surface carried on past its edges, and a
 * far sphere with the photos' colours by direction. A view that strays a little then sees no black.
 */
final class Shell {

  /** The margin's points lie in squares, of which this many span the picture. */
  private static final int SQUARES = 40;

  /** The margin is this many squares wide. */
  private static final int MARGIN = 10;

  /**
   * A point of the margin that is in a photo's way is moved back this often before it is given up.
   */
  private static final int TRIES = 4;

  /** A splat shows out to this many times its spacing. */
  private static final double REACH = 1.5;

  private final List<Drawn> drawn;
  private final Clearing clearing;
  private final Seeds seeds = new Seeds();

  private Shell(List<Relief> reliefs, List<Drawn> drawn) {

    clearing = new Clearing(reliefs);
    this.drawn = drawn;
  }

  static PointCloud of(List<Relief> reliefs, List<Drawn> drawn) {
    Shell shell = new Shell(reliefs, drawn);
    reliefs.stream().filter(Shell::goesOn).forEach(shell::margin);
    Sphere.add(reliefs, shell.seeds);
    return shell.seeds.cloud();
  }

  /** A subject that is mostly ringed by a blank ends within the photo, or soon after. */
  private static boolean goesOn(Relief relief) {
    return IntStream.range(0, relief.sight.cells())
            .filter(relief::isOnEdge)
            .map(cell -> relief.isSure(cell) && relief.nearness[cell] <= Relief.FARTHEST ? -1 : 1)
            .sum()
        > 0;
  }

  private void margin(Relief relief) {
    Camera camera = relief.sight.camera;
    float side = (float) Math.max(camera.width(), camera.height()) / SQUARES;

    for (int row = -MARGIN; row < camera.height() / side + MARGIN; row++) {
      for (int column = -MARGIN; column < camera.width() / side + MARGIN; column++) {
        float u = (column + 0.5f) * side;
        float v = (row + 0.5f) * side;
        if (relief.sight.cellAt(u, v) < 0) {
          extend(relief, u, v, side);
        }
      }
    }
  }

  /** Takes the colour and the plane of the picture's nearest part, the wider the further out. */
  private void extend(Relief relief, float u, float v, float side) {
    Camera camera = relief.sight.camera;
    float edgeU = Math.clamp(u, 0, camera.width() - 1);
    float edgeV = Math.clamp(v, 0, camera.height() - 1);
    float radius = side / 2 + 0.7f * (Math.abs(u - edgeU) + Math.abs(v - edgeV));
    Vector3d colour = new Vector3d();
    float[] nearness = new float[49];
    int count = 0;
    for (int k = 0; k < nearness.length; k++) {
      int cell =
          relief.sight.cellAt(
              edgeU + (k % 7 - 3) * radius / 3, edgeV + (Math.floorDiv(k, 7) - 3) * radius / 3);
      if (cell >= 0 && !relief.sight.isMasked(cell)) {
        colour.add(Seeds.unpack(relief.sight.colour(cell)));
        nearness[count++] = relief.at(cell, u, v);
      }
    }
    if (count == 0) {
      return;
    }
    Arrays.sort(nearness, 0, count);
    // Too far does less harm than too near.
    float middle = 0.95f * nearness[count / 4];
    for (int push = 0; push < TRIES; push++, middle *= 0.85f) {
      Vector3d point = relief.sight.point(u, v, middle);
      double spacing = side / camera.fx() / middle;
      if (!clearing.contains(point)
          && drawn.stream().noneMatch(view -> intrudes(view, point, spacing))) {
        seeds.add(point, Seeds.pack(colour.div(count)), spacing);
        return;
      }
    }
  }

  /** Whether a splat there would reach into a photo in front of its surface. */
  private static boolean intrudes(Drawn view, Vector3dc point, double spacing) {
    Camera camera = view.camera();
    Vector3d local =
        camera.pose().rotation().transform(point, new Vector3d()).add(camera.pose().translation());
    double u = camera.fx() * local.x / local.z + camera.cx();
    double v = camera.fy() * local.y / local.z + camera.cy();
    double reach = REACH * spacing * camera.fx() / local.z;

    for (int y = (int) Math.max(0, v - reach);
        local.z > 0 && y < Math.min(camera.height(), v + reach);
        y++) {
      for (int x = (int) Math.max(0, u - reach); x < Math.min(camera.width(), u + reach); x++) {
        if (local.z < 1.03 * view.depth()[y * camera.width() + x]) {
          return true;
        }
      }
    }
    return false;
  }
}
