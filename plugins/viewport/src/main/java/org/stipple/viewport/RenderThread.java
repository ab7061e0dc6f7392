package org.stipple.viewport;

import java.awt.image.BufferedImage;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.StippleException;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.Frame;
import org.stipple.scene.view.Setup;

/**
 * Draws the latest request on a thread of its own, so that a slow frame never holds up the window.
 */
final class RenderThread {
  /**
   * {@code moving} asks for speed before detail, which on a slow device means fewer pixels and
   * points.
   */
  record Request(Setup setup, Eye eye, @Nullable Grid grid, boolean moving) {}

  /** A finished frame, or why there is none. */
  sealed interface Result {}

  record Drawn(BufferedImage image, Legend legend, boolean reduced) implements Result {}

  record Failed(String reason) implements Result {}

  private static final Logger LOG = Logger.getLogger(RenderThread.class.getName());

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().daemon().name("stipple-render").factory());
  private final AtomicReference<@Nullable Request> waiting = new AtomicReference<>();
  private final Consumer<Result> receiver;
  private volatile double frameSeconds;
  private @Nullable Frames frames;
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

  /** Makes the context ahead of the first request, which reports any failure. */
  void prepare() {
    thread.execute(
        () -> {
          try {
            var _ = frames();
          } catch (RuntimeException | LinkageError e) {
            LOG.log(Level.FINE, "No context yet", e);
          }
        });
  }

  /** How long the last full frame took. */
  double frameSeconds() {
    return frameSeconds;
  }

  /** Frees the context and all on it. A later request makes a new one. */
  void release() {
    thread.execute(
        () -> {
          if (frames != null) {
            frames.close();
            frames = null;
          }
        });
  }

  private Frames frames() {
    if (frames == null) {
      frames = new Frames();
    }
    return frames;
  }

  /** Empty if a newer request came before the frame was complete. */
  private Optional<Result> draw(Request request) {
    try {
      Optional<Frame> frame =
          frames()
              .draw(
                  request.setup,
                  request.eye,
                  request.grid,
                  request.moving,
                  () -> waiting.get() != null);
      frameSeconds = frames().seconds();
      legend = legend.following(request.setup.layers());
      return frame.map(
          drawn -> new Drawn(Images.premultiplied(drawn.picture()), legend, drawn.reduced()));
    } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
      LOG.log(Level.INFO, "The viewport cannot draw", e);
      return Optional.of(new Failed(StippleException.explain(e, "the log has the details")));
    }
  }
}
