package org.stipple.gs.commands;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.stipple.cli.Terminal;
import org.stipple.scene.Camera;
import org.stipple.scene.Placed;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.Frame;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Lighting;
import org.stipple.scene.view.Orbit;
import org.stipple.scene.view.Setup;
import org.stipple.scene.view.StillRenderer;

/**
 * Times the viewport's frames, at rest and while the camera orbits, and scores the moving against
 * the finished.
 */
final class DrawBench {
  private static final int WIDTH = 1200;
  private static final int HEIGHT = 800;
  private static final int FRAMES = 60;
  private static final int SCORED = 6;
  private static final double TURN = Math.toRadians(1);
  private static final long WARM_UP_NANOS = 6_000_000_000L;

  private DrawBench() {}

  static void run(List<Placed> layers, List<Camera> cameras, Terminal terminal) {
    Orbit start = Framing.opening(layers, cameras);
    IntFunction<Eye> eye =
        frame -> start.turned(start.target(), TURN * frame, 0).eye(WIDTH, HEIGHT);
    try (StillRenderer.Studio studio =
        StillRenderer.first(StillRenderer::isComplete)
            .orElseThrow()
            .open(new Setup(layers, Lighting.DEFAULT, start.up(), 2, false))) {
      frames(
          "the first frame, with the upload", 1, _ -> studio.watch(eye.apply(0), false), terminal);
      long warm = System.nanoTime() + WARM_UP_NANOS;
      for (int frame = 0; System.nanoTime() < warm; frame++) {
        var _ = studio.watch(eye.apply(-frame % FRAMES), frame % FRAMES > 0);
      }
      var _ = studio.watch(eye.apply(-1), true);
      List<Frame> moving =
          frames(
              "orbiting",
              FRAMES,
              frame -> studio.watch(eye.apply(frame - FRAMES / 2), true),
              terminal);
      List<Frame> finished =
          frames(
              "finished",
              SCORED,
              k -> studio.watch(eye.apply(k * FRAMES / SCORED - FRAMES / 2), false),
              terminal);
      DoubleSummaryStatistics psnr =
          IntStream.range(0, SCORED)
              .mapToDouble(
                  k -> finished.get(k).picture().psnr(moving.get(k * FRAMES / SCORED).picture()))
              .summaryStatistics();
      terminal.print(
          "orbiting against finished: %.1f dB, and at least %.1f",
          psnr.getAverage(), psnr.getMin());
    }
  }

  private static List<Frame> frames(
      String name, int count, IntFunction<Frame> draw, Terminal terminal) {
    long start = System.nanoTime();
    List<Frame> frames = IntStream.range(0, count).mapToObj(draw).toList();
    double seconds = (System.nanoTime() - start) / 1e9 / count;
    terminal.print(
        "draw at %dx%d, %s: %.1f ms, %.1f frames a second",
        WIDTH, HEIGHT, name, 1e3 * seconds, 1 / seconds);
    for (String fact : frames.getLast().facts().keySet()) {
      terminal.print(
          "  %-34s %9.1f",
          fact,
          frames.stream()
              .mapToDouble(frame -> frame.facts().getOrDefault(fact, 0.0))
              .average()
              .orElseThrow());
    }
    return frames;
  }
}
