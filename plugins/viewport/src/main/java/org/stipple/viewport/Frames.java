package org.stipple.viewport;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.PointLayer;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.Frame;
import org.stipple.scene.view.Setup;
import org.stipple.scene.view.Still;

/**
 * Draws the viewport's frames: finished ones, and on a slow device drafts while things move. For
 * one thread.
 */
final class Frames implements AutoCloseable {

  private static final double DRAFT_SECONDS = 0.05;

  /** What paces itself loses more than points do by haste, and may bring a draft to this. */
  private static final double PACED_SECONDS = 0.088;

  /** Where a frame takes longer than this, an edit too is first shown in a draft. */
  private static final double SLOW_SECONDS = 0.3;

  private static final int MAX_PASSES = 64;

  private final Engine engine = new Engine();
  private @Nullable Setup shown;
  private double seconds;

  /** Of the last finished frame and the last draft, the time for what does not pace itself. */
  private double unpaced;

  private double draftUnpaced;

  Engine engine() {
    return engine;
  }

  /** How long the last finished frame took. */
  double seconds() {
    return seconds;
  }

  @Override
  public void close() {
    engine.close();
  }

  /** Empty if it was no longer wanted before it was finished. */
  Optional<Frame> draw(
      Setup setup, Eye eye, @Nullable Grid grid, boolean moving, BooleanSupplier unwanted) {
    boolean edited = !setup.equals(shown);
    if (edited) {
      shown = null;
      engine.show(setup);
      shown = setup;
    }
    long start = System.nanoTime();
    int passes = (int) Math.clamp(unpaced / DRAFT_SECONDS, 1, MAX_PASSES);
    if (seconds <= (moving ? DRAFT_SECONDS : edited ? SLOW_SECONDS : Double.MAX_VALUE)) {
      Optional<Still> still =
          engine.draw(
              eye,
              new Engine.Look(setup.pointSize(), grid, passes, passes),
              Demands.live(0, () -> seconds > SLOW_SECONDS && unwanted.getAsBoolean()));
      if (still.isPresent()) {
        seconds = (System.nanoTime() - start) / 1e9;
        unpaced = seconds - engine.pace().seconds();
      }
      return still.map(drawn -> new Frame(drawn.picture(), false, engine.pace().facts()));
    }
    boolean halved =
        unpaced > DRAFT_SECONDS
            && setup.layers().stream()
                .anyMatch(
                    placed ->
                        placed.layer() instanceof PointLayer points
                            && points.blobs(placed.item().look().style()).isEmpty());
    Still still =
        engine
            .draw(
                halved
                    ? eye.resized(eye.camera().width() / 2 + 1, eye.camera().height() / 2 + 1)
                    : eye,
                new Engine.Look(
                    setup.pointSize() / (halved && passes <= 2 ? 2 : 1),
                    grid,
                    1,
                    halved ? passes : 1),
                Demands.live(
                    Math.max(PACED_SECONDS / 3, PACED_SECONDS - draftUnpaced), () -> false))
            .orElseThrow();
    draftUnpaced = (System.nanoTime() - start) / 1e9 - engine.pace().seconds();
    return Optional.of(
        new Frame(
            still.picture(),
            halved || engine.hasEdges() || !engine.pace().complete(),
            engine.pace().facts()));
  }
}
