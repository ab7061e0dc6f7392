package org.stipple.scene;

import java.util.Arrays;

/**
 * A run of points, sorted into the cells of a cubic grid that just holds them. The cells are
 * numbered along a Z-shaped curve, so each half of an aligned range of them is a box.
 */
final class ZCells {
  /** Puts two zeros between each of four bits. */
  private static final int[] SPREAD = {
    0, 1, 8, 9, 64, 65, 72, 73, 512, 513, 520, 521, 576, 577, 584, 585
  };

  private ZCells() {}

  /**
   * Sorts the run in place, with its rows.
   *
   * @return where each cell starts, and where the last one ends
   */
  static int[] sort(float[][] positions, int[] rows, int from, int to) {
    int count = to - from;
    int across = count > 1024 ? 16 : count > 128 ? 8 : 4;
    Span[] spans = new Span[3];
    double side = Float.MIN_VALUE;
    for (int axis = 0; axis < 3; axis++) {
      spans[axis] = Span.of(positions[axis], from, to);
      side = Math.max(side, (double) spans[axis].high() - spans[axis].low());
    }
    int[] places = new int[count];
    for (int axis = 0; axis < 3; axis++) {
      addAxis(positions[axis], from, spans[axis].low(), across * (1 - 1e-9) / side, axis, places);
    }
    int[] starts = toPlaces(places, across * across * across, from);
    float[] spare = new float[count];
    for (float[] values : positions) {
      move(values, from, places, spare);
    }
    move(rows, from, places);
    return starts;
  }

  private static void addAxis(
      float[] values, int from, double low, double scale, int axis, int[] cells) {
    for (int i = 0; i < cells.length; i++) {
      cells[i] |= SPREAD[(int) ((values[from + i] - low) * scale) & 15] << axis;
    }
  }

  /** Replaces each point's cell by its place in the sorted run. */
  private static int[] toPlaces(int[] cells, int size, int from) {
    int[] starts = new int[size + 1];
    for (int cell : cells) {
      starts[cell]++;
    }
    for (int cell = 0, end = from; cell <= size; cell++) {
      end += starts[cell];
      starts[cell] = end;
    }
    for (int i = cells.length - 1; i >= 0; i--) {
      cells[i] = --starts[cells[i]];
    }
    return starts;
  }

  private static void move(float[] values, int from, int[] places, float[] spare) {
    System.arraycopy(values, from, spare, 0, places.length);
    for (int i = 0; i < places.length; i++) {
      values[places[i]] = spare[i];
    }
  }

  private static void move(int[] rows, int from, int[] places) {
    int[] spare = Arrays.copyOfRange(rows, from, from + places.length);
    for (int i = 0; i < places.length; i++) {
      rows[places[i]] = spare[i];
    }
  }
}
