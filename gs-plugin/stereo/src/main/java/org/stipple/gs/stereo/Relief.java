package org.stipple.gs.stereo;

import org.joml.Vector3d;

/** The surface that one photo shows, as a small plane in each cell. */
final class Relief {
  /** Nothing is put further away than 1 over this. */
  static final float FARTHEST = 0.02f;

  final Sight sight;

  /** At each cell's middle; 0 until the cell has a plane. */
  final float[] nearness;

  /** The change of nearness for a pixel to the right, and for one down. */
  final float[] across;

  final float[] down;

  /** How far the nearness may be off, where photos or the cloud bear it out; else 0. */
  final float[] slack;

  Relief(Sight sight) {
    this(
        sight,
        new float[sight.cells()],
        new float[sight.cells()],
        new float[sight.cells()],
        new float[sight.cells()]);
  }

  Relief(Sight sight, float[] nearness, float[] across, float[] down, float[] slack) {
    this.sight = sight;
    this.nearness = nearness;
    this.across = across;
    this.down = down;
    this.slack = slack;
  }

  /** The same planes in the cells of a photo of any size. None is borne out. */
  Relief on(Sight other) {
    Relief next = new Relief(other);
    float scaleX = (float) sight.columns / other.columns;
    float scaleY = (float) sight.rows / other.rows;
    for (int cell = 0; cell < other.cells(); cell++) {
      float u = next.u(cell) * scaleX;
      float v = next.v(cell) * scaleY;
      int from = sight.cellAt(u, v);
      next.set(cell, at(from, u, v), across[from] * scaleX, down[from] * scaleY);
    }
    return next;
  }

  float u(int cell) {
    return Sight.middle(cell % sight.columns);
  }

  float v(int cell) {
    return Sight.middle(cell / sight.columns);
  }

  Vector3d point(int cell) {
    return sight.point(u(cell), v(cell), nearness[cell]);
  }

  boolean isOnEdge(int cell) {
    return beside(cell, -1, -1) < 0 || beside(cell, 1, 1) < 0;
  }

  boolean isSure(int cell) {
    return slack[cell] > 0 && !sight.isMasked(cell);
  }

  /** The nearness of a cell's plane at any place. */
  float at(int cell, float u, float v) {
    return Math.max(
        FARTHEST, nearness[cell] + across[cell] * (u - u(cell)) + down[cell] * (v - v(cell)));
  }

  void set(int cell, float nextNearness, float nextAcross, float nextDown) {
    nearness[cell] = nextNearness;
    across[cell] = nextAcross;
    down[cell] = nextDown;
  }

  /** The cell some columns and rows away, or -1 outside the picture. */
  int beside(int cell, int right, int below) {
    int column = cell % sight.columns + right;
    int row = cell / sight.columns + below;
    return column >= 0 && column < sight.columns && row >= 0 && row < sight.rows
        ? row * sight.columns + column
        : -1;
  }
}
