package org.stipple.viewport;

import java.util.function.BooleanSupplier;

/**
 * What is asked of one frame.
 *
 * @param live whether someone is watching, who may soon move the camera
 * @param budget the seconds for what can draw less of itself, or 0 for a finished picture
 * @param depth whether what is soft must leave its depth behind too
 * @param across how many times as wide the picture is of which this is a tile
 * @param unwanted says that the frame may be given up
 */
public record Demands(
    boolean live,
    double budget,
    boolean depth,
    float across,
    float down,
    BooleanSupplier unwanted) {
  static Demands live(double budget, BooleanSupplier unwanted) {
    return new Demands(true, budget, false, 1, 1, unwanted);
  }

  Demands withDepth(boolean next) {
    return new Demands(live, budget, next, across, down, unwanted);
  }
}
