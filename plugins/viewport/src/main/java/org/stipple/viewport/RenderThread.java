package org.stipple.viewport;

import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.StippleException;

/**
 * Draws the latest request on a thread of its own, so that a slow frame never holds up the window.
 */
final class RenderThread {
  /** {@code draft} asks for speed before detail, which on a slow device means fewer pixels. */
  record Request(List<Placed> layers, Camera camera, Engine.Look look, boolean draft) {}

  /** A finished frame, or why there is none. */
  sealed interface Result {}

  record Drawn(BufferedImage image, Legend legend, boolean reduced) implements Result {}

  record Failed(String reason) implements Result {}

  private static final double DRAFT_SECONDS = 0.05;

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().daemon().name("stipple-render").factory());
  private final AtomicReference<@Nullable Request> waiting = new AtomicReference<>();
  private final Consumer<Result> receiver;
  private volatile double frameSeconds;
  private @Nullable Engine engine;
  private List<Placed> legendLayers = List.of();
  private Legend legend = Legend.of(legendLayers);

  /** The receiver is called on the render thread. */
  RenderThread(Consumer<Result> receiver) {
    this.receiver = receiver;
  }

  /** Replaces any request that has not been started. */
  void request(Request request) {
    if (waiting.getAndSet(request) == null) {
      thread.execute(() -> receiver.accept(draw(Objects.requireNonNull(waiting.getAndSet(null)))));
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
          }
        });
  }

  private Result draw(Request request) {
    try {
      if (engine == null) {
        engine = new Engine();
      }
      long start = System.nanoTime();
      boolean reduced = request.draft() && frameSeconds > DRAFT_SECONDS;
      Camera full = request.camera();
      Engine.Look look = request.look();
      Picture picture =
          reduced
              ? engine.draw(
                  request.layers(),
                  full.limitedTo(Math.max(full.width(), full.height()) / 2 + 1),
                  new Engine.Look(look.near(), look.background(), look.pointSize() / 2))
              : engine.draw(request.layers(), full, look);
      if (!reduced) {
        frameSeconds = (System.nanoTime() - start) / 1e9;
      }
      if (!request.layers().equals(legendLayers)) {
        legendLayers = request.layers();
        legend = Legend.of(legendLayers);
      }
      BufferedImage image =
          new BufferedImage(picture.width(), picture.height(), BufferedImage.TYPE_INT_RGB);
      image.getRaster().setDataElements(0, 0, picture.width(), picture.height(), picture.rgb());
      return new Drawn(image, legend, reduced);
    } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
      Logger.getLogger(RenderThread.class.getName()).log(Level.INFO, "The viewport cannot draw", e);
      return new Failed(StippleException.explain(e, "the log has the details"));
    }
  }
}
