package org.stipple.gs.commands;

import java.awt.geom.Ellipse2D;
import java.util.List;
import org.stipple.cli.Terminal;
import org.stipple.gs.capture.Capture;
import org.stipple.scene.Placed;
import org.stipple.scene.select.Eye;
import org.stipple.scene.select.Picker;
import org.stipple.scene.select.ScreenRegion;

/** Times picking and the lasso. */
final class SelectBench {
  private SelectBench() {}

  /**
   * From the first camera, in a viewport of 1280 by 720. The first time has the compiler's warm-up.
   */
  static void run(Capture capture, Terminal terminal) {
    Placed points = Placed.alone(capture.points());
    Eye eye =
        new Eye(
            capture.views().cameras().getFirst().resized(1280, 720),
            capture.points().nearPlane(capture.views().cameras().getFirst().pose().centre()) * 100,
            false);
    Ellipse2D lasso = new Ellipse2D.Double(140, 60, 1000, 600);
    for (String round : List.of("first", "again")) {
      terminal.print("select, %s", round);
      Stopwatch.time("pick", terminal, () -> Picker.pick(List.of(points), eye, 640, 360, 2));
      Stopwatch.time(
          "lasso, visible surface", terminal, () -> new ScreenRegion(lasso, eye).surface(points));
      Stopwatch.time(
          "lasso, right through", terminal, () -> new ScreenRegion(lasso, eye).through(points));
    }
  }
}
