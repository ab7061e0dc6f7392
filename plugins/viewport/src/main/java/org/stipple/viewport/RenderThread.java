package org.stipple.viewport;

import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Picture;
import org.stipple.scene.Placed;
import org.stipple.scene.StippleException;
import org.stipple.scene.select.Eye;

/**
 * Draws the latest request on a thread of its own, so that a slow frame never holds up the window.
 */
final class RenderThread {
  /**
   * {@code moving} asks for speed before detail, which on a slow device means fewer pixels and
   * points.
   */
  record Request(List<Placed> layers, Eye eye, Engine.Look look, boolean moving) {}

  /** A finished frame, or why there is none. */
  sealed interface Result {}

  record Drawn(BufferedImage image, Legend legend, boolean reduced) implements Result {}

  record Failed(String reason) implements Result {}

  private static final double DRAFT_SECONDS = 0.05;

  /** Where a frame takes longer than this, an edit too is first shown in a draft. */
  private static final double SLOW_SECONDS = 0.3;

  private static final int MAX_PASSES = 64;

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().daemon().name("stipple-render").factory());
  private final AtomicReference<@Nullable Request> waiting = new AtomicReference<>();
  private final Consumer<Result> receiver;
  private volatile double frameSeconds;
  private @Nullable Engine engine;
  private List<Placed> shown = List.of();
  private Legend legend = Legend.NONE;

  /** The receiver is called on the render thread. */
  RenderThread(Consumer<Result> receiver) {
    this.receiver = receiver;
  }

  /** Replaces any request that has not been started. */
  void request(Request request) {
    if (waiting.getAndSet(request) == null) {
      thread.execute(
          () -> draw(Objects.requireNonNull(waiting.getAndSet(null))).ifPresent(receiver));
    }
  }

  /** How long the last full frame took. */
  double frameSeconds() {
    return frameSeconds;
  }

  /** Frees the context and all on it. A later request makes a new one. */
  void release() {
    thread.execute(
        () -> {
          if (engine != null) {
            engine.close();
            engine = null;
            shown = List.of();
          }
        });
  }

  /** Empty if a newer request came before the frame was complete. */
  private Optional<Result> draw(Request request) {
    try {
      if (engine == null) {
        engine = new Engine();
      }
      boolean edited = !request.layers().equals(shown);
      if (edited) {
        shown = List.of();
        engine.show(request.layers());
        shown = request.layers();
        legend = legend.following(shown);
      }
      long start = System.nanoTime();
      boolean reduced =
          frameSeconds
              > (request.moving() ? DRAFT_SECONDS : edited ? SLOW_SECONDS : Double.MAX_VALUE);
      int passes = (int) Math.clamp(frameSeconds / DRAFT_SECONDS, 1, MAX_PASSES);
      Eye eye = request.eye();
      Engine.Look look = request.look();
      Optional<Picture> picture =
          reduced
              ? engine.draw(
                  eye.resized(eye.camera().width() / 2 + 1, eye.camera().height() / 2 + 1),
                  new Engine.Look(
                      look.pointSize() / (passes > 2 ? 1 : 2), look.eyeDome(), look.grid()),
                  1,
                  passes,
                  () -> false)
              : engine.draw(
                  eye,
                  look,
                  passes,
                  passes,
                  () -> waiting.get() != null && frameSeconds > SLOW_SECONDS);
      if (!reduced && picture.isPresent()) {
        frameSeconds = (System.nanoTime() - start) / 1e9;
      }
      return picture.map(drawn -> new Drawn(Images.premultiplied(drawn), legend, reduced));
    } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
      Logger.getLogger(RenderThread.class.getName()).log(Level.INFO, "The viewport cannot draw", e);
      return Optional.of(new Failed(StippleException.explain(e, "the log has the details")));
    }
  }
}
