package org.stipple.gs.bayes;

import java.util.Arrays;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.DepthMap;
import org.stipple.gs.capture.View;
import org.stipple.scene.Camera;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Projector;

/**
 * What a view sees first at each pixel: the capture's own depth map, or a z-buffer of the cloud.
 * For one thread.
 */
final class Surface {
  /** The longer side of the pictures that priors look at, which is about what the networks see. */
  static final int SIZE = 512;

  /** How far, as a share of its depth, a point may lie from the surface and still agree with it. */
  private static final float TOLERANCE = 0.03f;

  /** In a coarse map it may lie further: this many widths of a pixel, as on a slanted surface. */
  private static final double SLOPE = 2;

  private static final int POINTS_PER_CELL = 4;

  final Camera camera;
  private final float[] depth;

  private final double tolerance;
  private final float[] window = new float[9];

  private Surface(Camera camera, float[] depth) {
    this.camera = camera;
    this.depth = depth;
    tolerance = Math.max(TOLERANCE, SLOPE / camera.fx());
  }

  static Surface of(Capture capture, View view, float[][] positions, float[] density) {
    DepthMap saved = view.depth();
    if (saved != null) {
      return new Surface(capture.local(saved.camera()), median(saved.z(), saved.camera()));
    }
    Camera grid = grid(capture.local(view.camera()), positions);
    return new Surface(grid, median(zBuffer(grid, positions, density), grid));
  }

  /** The camera with pixels so large that, where the cloud is even, a few points fall in each. */
  static Camera grid(Camera camera, float[][] positions) {
    Projector projector = new Projector(camera);
    double seen =
        Percentiles.passing(positions[0].length, row -> projector.project(positions, row));
    double scale = Math.sqrt(seen / POINTS_PER_CELL / camera.width() / camera.height());
    return camera.limitedTo(
        Math.clamp(Math.round(scale * Math.max(camera.width(), camera.height())), 4, SIZE));
  }

  /**
   * Whether a point that has just been projected into {@link #camera}'s picture lies on the
   * surface.
   */
  boolean agrees(Projector projected) {
    double slack = tolerance * projected.depth();
    boolean agrees = Math.abs(depth[projected.pixel()] - projected.depth()) <= slack;
    // At an edge, the point's own surface may be in the next pixel.
    for (int k = agrees ? 0 : around(depth, camera, projected.pixel(), window); k > 0; k--) {
      agrees |= Math.abs(window[k - 1] - projected.depth()) <= slack;
    }
    return agrees;
  }

  /**
   * How much the depth varies around each pixel, as a share of itself; NaN where there is no
   * surface.
   */
  float[] depthGradient() {
    float[] gradient = new float[depth.length];
    for (int pixel = 0; pixel < depth.length; pixel++) {
      float nearest = Float.POSITIVE_INFINITY;
      float farthest = 0;
      for (int k = around(depth, camera, pixel, window) - 1; k >= 0; k--) {
        nearest = Math.min(nearest, window[k]);
        farthest = Math.max(farthest, window[k]);
      }
      gradient[pixel] = (farthest - nearest) / (farthest + nearest);
    }
    return gradient;
  }

  /** Sparse points stay out, or a stray in front would pass as a surface with a strong edge. */
  private static float[] zBuffer(Camera grid, float[][] positions, float[] density) {
    double support = Percentiles.of(density, 0.5) / 2;
    float[] depth = new float[grid.width() * grid.height()];
    Arrays.fill(depth, Float.NaN);
    Projector projector = new Projector(grid);
    for (int row = 0; row < density.length; row++) {
      if (density[row] >= support
          && projector.project(positions, row)
          && !(depth[projector.pixel()] < projector.depth())) {
        depth[projector.pixel()] = (float) projector.depth();
      }
    }
    return depth;
  }

  /** A median of 3 by 3 removes lone strays, and closes small holes. */
  private static float[] median(float[] depth, Camera grid) {
    float[] filtered = new float[depth.length];
    float[] window = new float[9];
    for (int pixel = 0; pixel < depth.length; pixel++) {
      int count = around(depth, grid, pixel, window);
      Arrays.sort(window, 0, count);
      filtered[pixel] = count < 3 ? Float.NaN : window[count / 2];
    }
    return filtered;
  }

  /**
   * Collects the known depths in a pixel's 3 by 3 neighbourhood, and returns how many there are.
   */
  private static int around(float[] depth, Camera grid, int pixel, float[] window) {
    int width = grid.width();
    int column = pixel % width;
    int line = pixel / width;
    int count = 0;
    for (int y = Math.max(0, line - 1); y <= Math.min(grid.height() - 1, line + 1); y++) {
      for (int x = Math.max(0, column - 1); x <= Math.min(width - 1, column + 1); x++) {
        window[count] = depth[y * width + x];
        count += Float.isNaN(window[count]) ? 0 : 1;
      }
    }
    return count;
  }
}
