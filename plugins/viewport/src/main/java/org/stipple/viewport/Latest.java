package org.stipple.viewport;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.swing.SwingUtilities;

/**
 * Works things out off the Swing thread, for a view that wants only the newest answer. For the
 * Swing thread.
 */
public final class Latest {
  private final ExecutorService thread;
  private volatile long newest;
  private long shown;

  public Latest(String name) {
    thread =
        new ThreadPoolExecutor(
            0,
            1,
            5,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform()
                .daemon()
                .name(name)
                .uncaughtExceptionHandler(Latest::pass)
                .factory());
  }

  /**
   * Work that has not begun when newer work comes is skipped. {@code show} runs on the Swing
   * thread.
   */
  public <T> void run(Supplier<T> work, Consumer<T> show) {
    long number = newest + 1;
    newest = number;
    thread.execute(
        () -> {
          if (number == newest) {
            T result = work.get();
            SwingUtilities.invokeLater(
                () -> {
                  if (number > shown) {
                    shown = number;
                    show.accept(result);
                  }
                });
          }
        });
  }

  /** Nothing that has been asked for so far will be shown. */
  public void cancel() {
    shown = newest + 1;
    newest = shown;
  }

  /** A failure is handled as one of the Swing thread's own. */
  private static void pass(Thread from, Throwable failure) {
    SwingUtilities.invokeLater(
        () -> {
          throw new IllegalStateException(from.getName() + " failed", failure);
        });
  }
}
