package org.stipple.gs.render;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Keeps one view to its frame budget: it learns how many splats fit into that, and makes drafts of
 * so many.
 */
final class Pacer {
  private static final int LEAST = 4096;

  /** A view that has changed within this time is taken to be moving still. */
  private static final long REST_NANOS = 150_000_000L;

  /** Timing a frame stalls the GPU, so a fast one is timed only once in so many frames. */
  private static final int SELDOM = 256;

  private static final int TRIES = 10;

  /** Pixels for each splat of a draft. */
  private static final double PIXELS = 1.5;

  private List<Object> lastFrame = List.of();
  private long lastChange;
  private double wholeSeconds;
  private int wholeSplats;
  private int untimed;
  private int coarseness = 1;
  private double affordable;
  private float bar = 0.01f;

  /** Whether this frame is to be a draft. */
  boolean drafts(List<Shown> nodes, Optics optics, double budget) {
    List<Object> frame = List.of(nodes, optics);
    if (!frame.equals(lastFrame)) {
      lastFrame = frame;
      lastChange = System.nanoTime();
    }
    if (affordable == 0 && budget > 0 && wholeSeconds > budget) {
      affordable = Math.max(LEAST, wholeSplats * budget / wholeSeconds);
    }
    return budget > 0 && wholeSeconds > budget && System.nanoTime() - lastChange < REST_NANOS;
  }

  /** Lets go of the splats of the last frame. */
  void forget() {
    lastFrame = List.of();
  }

  /** With few splats, more pixels would only be slower. */
  Optics optics(Optics whole) {
    double best = Math.sqrt(whole.width() / PIXELS * whole.height() / affordable);
    coarseness =
        Math.abs(best - coarseness) < 0.7 ? coarseness : Math.clamp(Math.round(best), 1, 4);
    return whole.coarser(coarseness);
  }

  List<Shown> draft(List<Shown> nodes, List<Pyramid.Later> pyramids, Optics optics) {
    int all = splats(nodes);
    if (all <= affordable) {
      return nodes;
    }
    List<Pyramid> built = pyramids.stream().flatMap(later -> later.get().stream()).toList();
    if (built.size() < nodes.size()) {
      return nodes.stream()
          .map(node -> Draft.thinned(node, (int) Math.ceil(all / affordable)))
          .toList();
    }
    double tooLow = 0;
    double tooHigh = Double.POSITIVE_INFINITY;
    for (int tries = 1; ; tries++) {
      int limit = tries < TRIES ? (int) (4 * affordable) : all;
      List<Draft> drafts =
          IntStream.range(0, nodes.size())
              .mapToObj(k -> new Draft(nodes.get(k), built.get(k), optics, bar, limit))
              .toList();
      double excess = drafts.stream().mapToInt(Draft::count).sum() / affordable;
      tooLow = excess > 1 ? bar : tooLow;
      tooHigh = excess > 1 ? tooHigh : bar;
      double next =
          tooLow > 0 && Double.isFinite(tooHigh)
              ? Math.sqrt(tooLow * tooHigh)
              : bar * Math.pow(Math.max(0.25, excess), tries);
      bar = Math.clamp((float) next, 1e-6f, 1e6f);
      if (tries == TRIES || (excess < 1.2 && (excess > 0.7 || bar == 1e-6f))) {
        return drafts.stream().map(Draft::shown).toList();
      }
    }
  }

  /** Whether this frame is to be timed. */
  boolean times(List<Shown> nodes, double budget) {
    untimed++;
    return budget == 0
        || wholeSeconds > budget
        || untimed > (wholeSeconds > budget / 4 ? SELDOM / 16 : SELDOM)
        || Math.abs(splats(nodes) - wholeSplats) > wholeSplats / 4;
  }

  void tookWhole(List<Shown> nodes, double seconds) {
    untimed = 0;
    wholeSeconds = seconds;
    wholeSplats = splats(nodes);
  }

  void tookDraft(List<Shown> drawn, int all, double seconds, double budget) {
    // The whole frame may have been slow only once, as when its shaders were compiled. If it is
    // slow again, that is learnt again.
    if (splats(drawn) >= all && seconds * coarseness * coarseness < budget / 2) {
      wholeSeconds = seconds;
      untimed = SELDOM;
    }
    // A frame that had time to spare with all that is in view says nothing of how many more would
    // fit.
    if (seconds > budget
        || splats(drawn) > 0.7 * affordable
        || (splats(drawn) >= all && coarseness > 1)) {
      affordable = Math.max(LEAST, affordable * Math.clamp(Math.sqrt(budget / seconds), 0.7, 2));
    }
  }

  static int splats(List<Shown> nodes) {
    return nodes.stream().mapToInt(node -> node.pack().slots()).sum();
  }
}
