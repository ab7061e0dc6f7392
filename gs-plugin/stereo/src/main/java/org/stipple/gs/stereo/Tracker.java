package org.stipple.gs.stereo;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds corners of one photo in its partners, to a fraction of a pixel. The planes say where to
 * look, and the rest of the way is what the cameras have wrong.
 */
final class Tracker {
  /** One corner is taken from each square, of which this many span the picture. */
  private static final int SQUARES = 32;

  private static final int RADIUS = 4;
  private static final int SIDE = 2 * RADIUS + 1;
  private static final int SAMPLES = SIDE * SIDE;
  private static final float LEAST_CORNER = 2e-5f * SAMPLES;
  private static final float LEAST_CORRELATION = 0.85f;

  /** In pixels. */
  private static final float FURTHEST = 3;

  private final Relief relief;
  private final float[] pattern = new float[SAMPLES];
  private final float[] slopeX = new float[SAMPLES];
  private final float[] slopeY = new float[SAMPLES];
  private final float[] found = new float[SAMPLES];
  private float xx;
  private float xy;
  private float yy;
  private float contrast;

  private Tracker(Relief relief) {
    this.relief = relief;
  }

  static List<Track> tracks(int view, List<Relief> reliefs, List<Integer> partners) {
    Relief own = reliefs.get(view);
    Tracker tracker = new Tracker(own);
    List<Warp> warps =
        partners.stream().map(other -> new Warp(own.sight, reliefs.get(other).sight)).toList();
    List<Track> tracks = new ArrayList<>();
    for (int cell : tracker.corners()) {
      tracker.take(cell);
      List<Track.Sighting> sightings = new ArrayList<>();
      for (int k = 0; k < warps.size(); k++) {
        Warp warp = warps.get(k);
        if (tracker.follow(cell, warp)) {
          sightings.add(new Track.Sighting(partners.get(k), warp.u, warp.v));
        }
      }
      if (!sightings.isEmpty()) {
        tracks.add(new Track(view, own.u(cell), own.v(cell), own.nearness[cell], sightings));
      }
    }
    return tracks;
  }

  private int[] corners() {
    Sight sight = relief.sight;
    int side = Math.ceilDiv(Math.max(sight.columns, sight.rows), SQUARES);
    int across = Math.ceilDiv(sight.columns, side);
    int[] corners = new int[across * Math.ceilDiv(sight.rows, side)];
    float[] strengths = new float[corners.length];
    for (int cell = 0; cell < sight.cells(); cell++) {
      if (!relief.isOnEdge(cell)
          && (side < 4 || (cell / sight.columns + cell % sight.columns) % 2 == 0)) {
        int square = cell / sight.columns / side * across + cell % sight.columns / side;
        float strength = take(cell) * (relief.isSure(cell) ? 1 : 0.1f);
        if (strength > strengths[square]) {
          strengths[square] = strength;
          corners[square] = cell;
        }
      }
    }
    return IntStream.range(0, corners.length)
        .filter(k -> strengths[k] > LEAST_CORNER)
        .map(k -> corners[k])
        .toArray();
  }

  /** Reads a cell's window, and returns how well it fixes a shift in the worst direction. */
  private float take(int cell) {
    Sight sight = relief.sight;
    float middleU = relief.u(cell);
    float middleV = relief.v(cell);
    xx = 0;
    xy = 0;
    yy = 0;
    for (int k = 0; k < SAMPLES; k++) {
      float u = middleU + (k % SIDE - RADIUS);
      float v = middleV + (Math.floorDiv(k, SIDE) - RADIUS);
      pattern[k] = sight.grey(u, v);
      slopeX[k] = (sight.grey(u + 1, v) - sight.grey(u - 1, v)) / 2;
      slopeY[k] = (sight.grey(u, v + 1) - sight.grey(u, v - 1)) / 2;
      xx += slopeX[k] * slopeX[k];
      xy += slopeX[k] * slopeY[k];
      yy += slopeY[k] * slopeY[k];
    }
    contrast = standardise(pattern);
    return (xx + yy - (float) Math.sqrt((xx - yy) * (xx - yy) + 4 * xy * xy)) / 2;
  }

  /** Lucas-Kanade steps, which leave the place in the warp. Says whether the corner was found. */
  private boolean follow(int cell, Warp warp) {
    if (warp.carry(relief.u(cell), relief.v(cell), relief.nearness[cell]) < 0) {
      return false;
    }
    warp.slant(relief.across[cell], relief.down[cell]);
    float startU = warp.u;
    float startV = warp.v;
    for (int round = 0;
        round < 10 && Window.fits(warp) && warp.target.cellAt(warp.u, warp.v) >= 0;
        round++) {
      for (int k = 0; k < SAMPLES; k++) {
        int x = k % SIDE - RADIUS;
        int y = k / SIDE - RADIUS;
        found[k] =
            warp.target.grey(
                warp.u + x * warp.rightU + y * warp.downU,
                warp.v + x * warp.rightV + y * warp.downV);
      }
      standardise(found);
      float pullX = 0;
      float pullY = 0;
      float correlation = 0;
      for (int k = 0; k < SAMPLES; k++) {
        pullX += slopeX[k] * (pattern[k] - found[k]);
        pullY += slopeY[k] * (pattern[k] - found[k]);
        correlation += pattern[k] * found[k];
      }
      float scale = contrast / (xx * yy - xy * xy);
      float x = scale * (yy * pullX - xy * pullY);
      float y = scale * (xx * pullY - xy * pullX);
      warp.u += x * warp.rightU + y * warp.downU;
      warp.v += x * warp.rightV + y * warp.downV;
      if (x * x + y * y < 0.03f * 0.03f) {
        return correlation > LEAST_CORRELATION
            && Math.abs(warp.u - startU) < FURTHEST
            && Math.abs(warp.v - startV) < FURTHEST;
      }
    }
    return false;
  }

  /** Gives the values a mean of 0 and a length of 1, and returns the length that they had. */
  private static float standardise(float[] values) {
    float mean = 0;
    for (float value : values) {
      mean += value / SAMPLES;
    }
    float squares = 1e-12f;
    for (float value : values) {
      squares += (value - mean) * (value - mean);
    }
    float length = (float) Math.sqrt(squares);
    for (int k = 0; k < SAMPLES; k++) {
      values[k] = (values[k] - mean) / length;
    }
    return length;
  }
}
