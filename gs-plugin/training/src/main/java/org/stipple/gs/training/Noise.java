package org.stipple.gs.training;

import java.util.SplittableRandom;

/**
 * Random numbers that depend on their keys alone, so that neither threads nor a pause can change a
 * run.
 */
record Noise(long seed) {
  /** A generator for one thing in one step. */
  SplittableRandom at(long step, long id) {
    return new SplittableRandom(mix(mix(mix(seed) + step) + id));
  }

  private static long mix(long key) {
    return new SplittableRandom(key).nextLong();
  }
}
