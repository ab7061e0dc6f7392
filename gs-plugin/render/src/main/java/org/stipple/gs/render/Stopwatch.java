package org.stipple.gs.render;

import java.util.ArrayList;
import java.util.List;
import org.lwjgl.opengl.GL41;

/**
 * Times the stages of a frame, by waiting for the GPU after each. One that is not running does
 * nothing.
 */
final class Stopwatch {
  private final boolean running;
  private final List<Long> laps = new ArrayList<>();

  Stopwatch(boolean running) {
    this.running = running;
    lap();
  }

  boolean isRunning() {
    return running;
  }

  void lap() {
    if (running) {
      GL41.glFinish();
      laps.add(System.nanoTime());
    }
  }

  double seconds(int lap) {
    return (laps.get(lap + 1) - laps.get(lap)) / 1e9;
  }
}
