package org.stipple.gs.reconstruct;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Looks at a video's frames, and chooses some that are sharp and evenly spaced. They are spaced by
 * how far the picture has moved and not by time, so a pause gives no more frames than a glance.
 */
final class FrameChoice {
  /** Frames come as grey squares of this side. */
  static final int SIDE = 512;

  private static final int CELL = 16;
  private static final int CELLS = SIDE / CELL;

  /** A change of less than this, in cells, is noise or a shaking hand until it has added up. */
  private static final double STILL = 0.25;

  private final DoubleStream.Builder sharpness = DoubleStream.builder();
  private final DoubleStream.Builder travel = DoubleStream.builder();
  private float[] anchor = new float[0];
  private double travelled;

  void add(byte[] grey) {
    float[] thumbnail = new float[CELLS * CELLS];
    long energy = 0;
    for (int y = 1; y < SIDE - 1; y++) {
      for (int x = 1, at = y * SIDE + 1; x < SIDE - 1; x++, at++) {
        int centre = grey[at] & 0xff;
        int laplacian =
            4 * centre
                - (grey[at - 1] & 0xff)
                - (grey[at + 1] & 0xff)
                - (grey[at - SIDE] & 0xff)
                - (grey[at + SIDE] & 0xff);
        energy += (long) laplacian * laplacian;
        thumbnail[y / CELL * CELLS + x / CELL] += centre;
      }
    }
    double moved = anchor.length == 0 ? 0 : shift(anchor, thumbnail);
    if (anchor.length == 0 || moved >= STILL) {
      anchor = thumbnail;
      travelled += moved;
    }
    sharpness.add((double) energy);
    travel.add(travelled);
  }

  /**
   * The numbers of up to so many frames: the sharpest in each equal stretch of the way. One near a
   * stretch's end must be twice as sharp as one in its middle, which keeps neighbours apart. It can
   * be called once.
   */
  int[] choose(int count) {
    double[] sharp = sharpness.build().toArray();
    double[] way = travel.build().toArray();
    int[] best = new int[count];
    double[] scores = new double[count];
    for (int frame = 0; frame < way.length; frame++) {
      double place = travelled == 0 ? 0 : way[frame] / travelled * (count - 1);
      int stretch = (int) Math.round(place);
      double score = sharp[frame] * (1 - Math.abs(place - stretch));
      if (score > scores[stretch]) {
        scores[stretch] = score;
        best[stretch] = frame;
      }
    }
    return IntStream.range(0, count)
        .filter(stretch -> scores[stretch] > 0)
        .map(stretch -> best[stretch])
        .toArray();
  }

  /** Roughly how far the picture has moved, in cells: its change over its contrast. */
  private static double shift(float[] from, float[] to) {
    double change = 0;
    double contrast = 0;
    for (int at = 0; at < from.length - CELLS; at++) {
      change += Math.abs(to[at] - from[at]);
      contrast += Math.abs(from[at + CELLS] - from[at]) + Math.abs(to[at + CELLS] - to[at]);
    }
    return 2 * change / Math.max(contrast, from.length * CELL * CELL);
  }
}
