package org.stipple.scene.select;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Blobs;
import org.stipple.scene.Placed;
import org.stipple.scene.Rows;

/** The depth of a layer's visible surface, in square cells of the screen. */
final class SurfaceMap {
  /** A row is on the surface within this many widths of a cell, as on a slope of 76 degrees. */
  private static final float SLOPE = 4;

  /**
   * Cells grow until they hold this many points, so that the back does not show between those in
   * front.
   */
  private static final int POINTS_PER_CELL = 12;

  private static final int LARGEST_SHIFT = 5;

  private final Eye eye;
  private final @Nullable Blobs blobs;
  private final double scale;
  private int shift;
  private int across;
  private int down;
  private float[] depths;

  private SurfaceMap(Eye eye, @Nullable Blobs blobs, double scale, int shift) {
    this.eye = eye;
    this.blobs = blobs;
    this.scale = scale;
    this.shift = shift;
    across = Math.ceilDiv(eye.camera().width(), 1 << shift);
    down = Math.ceilDiv(eye.camera().height(), 1 << shift);
    depths = new float[across * down];
    Arrays.fill(depths, Float.POSITIVE_INFINITY);
  }

  static SurfaceMap of(Placed placed, Eye eye) {
    Blobs blobs = placed.item().points().blobs(placed.item().look().style()).orElse(null);
    SurfaceMap map = new SurfaceMap(eye, blobs, placed.toWorld().scale(), blobs == null ? 1 : 2);
    if (blobs == null) {
      map.takeNearest(placed);
    } else {
      map.blend(placed, blobs);
    }
    return map;
  }

  boolean shows(int row, int x, int y, float depth) {
    double slack =
        SLOPE * (1 << shift) * eye.pixelSize(depth)
            + (blobs == null ? 0 : 3 * scale * blobs.radius(row));
    return depth <= depths[(y >> shift) * across + (x >> shift)] + slack;
  }

  private void takeNearest(Placed placed) {
    // Depths are counted from the near plane, so they are positive and ordered as their bits are.
    AtomicIntegerArray nearest = new AtomicIntegerArray(depths.length);
    AtomicInteger points = new AtomicInteger();
    float near = (float) eye.near();
    int width = eye.camera().width();
    int height = eye.camera().height();
    Rows hidden = placed.item().hidden();
    Projected.forBlocks(
        placed,
        eye,
        block -> {
          int seen = 0;
          for (int i = 0; i < block.count; i++) {
            if (block.u[i] >= 0
                && block.u[i] < width
                && block.v[i] >= 0
                && block.v[i] < height
                && !hidden.has(block.first + i)) {
              int cell = (((int) block.v[i]) >> shift) * across + (((int) block.u[i]) >> shift);
              int nearness = Integer.MAX_VALUE - Float.floatToRawIntBits(block.depth[i] - near);
              seen++;
              if (nearness > nearest.getPlain(cell)) {
                nearest.accumulateAndGet(cell, nearness, Math::max);
              }
            }
          }
          points.addAndGet(seen);
        });
    for (int cell = 0; cell < depths.length; cell++) {
      depths[cell] =
          nearest.get(cell) == 0
              ? depths[cell]
              : Float.intBitsToFloat(Integer.MAX_VALUE - nearest.get(cell)) + near;
    }
    while (shift < LARGEST_SHIFT
        && POINTS_PER_CELL
                * IntStream.range(0, depths.length)
                    .filter(cell -> Float.isFinite(depths[cell]))
                    .count()
            > points.get()) {
      coarsen();
    }
  }

  private void coarsen() {
    int half = Math.ceilDiv(across, 2);
    float[] coarse = new float[half * Math.ceilDiv(down, 2)];
    Arrays.fill(coarse, Float.POSITIVE_INFINITY);
    for (int cell = 0; cell < depths.length; cell++) {
      int to = cell / across / 2 * half + cell % across / 2;
      coarse[to] = Math.min(coarse[to], depths[cell]);
    }
    shift++;
    across = half;
    down = Math.ceilDiv(down, 2);
    depths = coarse;
  }

  /** The surface is where three quarters of the light has been stopped. */
  private void blend(Placed placed, Blobs soft) {
    int count = placed.layer().count();
    float[][] screen = new float[3][count];
    long[] order = new long[count];
    Projected.forBlocks(
        placed,
        eye,
        block -> {
          System.arraycopy(block.u, 0, screen[0], block.first, block.count);
          System.arraycopy(block.v, 0, screen[1], block.first, block.count);
          System.arraycopy(block.depth, 0, screen[2], block.first, block.count);
          for (int i = 0, row = block.first; i < block.count; i++, row++) {
            order[row] =
                ((long) Float.floatToRawIntBits(block.depth[i] - (float) eye.near()) << 32) | row;
          }
        });
    Arrays.parallelSort(order);
    float[] through = new float[depths.length];
    Arrays.fill(through, 1);
    for (long key : order) {
      int row = (int) key;
      if (!Float.isNaN(screen[0][row]) && !placed.item().hidden().has(row)) {
        float cell = 1 << shift;
        veil(
            through,
            screen[0][row] / cell,
            screen[1][row] / cell,
            screen[2][row],
            (float) (scale * soft.radius(row) / eye.pixelSize(screen[2][row]) / cell),
            soft.opacity(row));
      }
    }
  }

  /** One that is smaller than a cell is spread over it, and made fainter. */
  private void veil(float[] through, float x, float y, float depth, float radius, float opacity) {
    float variance = radius * radius + 0.16f;
    float reach = 2 * (float) Math.sqrt(variance);
    float peak = opacity * (radius * radius + 0.02f) / variance;
    for (int j = (int) Math.max(0, y - reach); j < Math.min(down, y + reach); j++) {
      for (int i = (int) Math.max(0, x - reach); i < Math.min(across, x + reach); i++) {
        int cell = j * across + i;
        if (through[cell] > 0.25f) {
          float falloff =
              Math.max(
                  0,
                  1
                      - ((i + 0.5f - x) * (i + 0.5f - x) + (j + 0.5f - y) * (j + 0.5f - y))
                          / (6 * variance));
          through[cell] *= 1 - peak * falloff * falloff;
          depths[cell] = through[cell] > 0.25f ? depths[cell] : depth;
        }
      }
    }
  }
}
