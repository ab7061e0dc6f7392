package org.stipple.formats.cloud;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.stipple.formats.FileErrors;

/** Makes a file's blocks on several cores and takes them in order, with only a few in memory. */
public final class Pipeline<T> {
  private static final int AHEAD = Math.min(6, Runtime.getRuntime().availableProcessors() + 1);

  /** Takes a block, on the thread that submits them. */
  public interface Sink<T> {
    void take(T block) throws IOException;
  }

  private final Sink<T> sink;
  private final Queue<FutureTask<T>> waiting = new ArrayDeque<>();

  public Pipeline(Sink<T> sink) {
    this.sink = sink;
  }

  public void submit(FileErrors.Work<T> work) throws IOException {
    FutureTask<T> task = new FutureTask<>(work::run);
    Thread.startVirtualThread(task);
    waiting.add(task);
    takeUntil(AHEAD - 1);
  }

  /** Waits for all that was submitted. */
  public void finish() throws IOException {
    takeUntil(0);
  }

  private void takeUntil(int left) throws IOException {
    while (waiting.size() > left) {
      try {
        sink.take(waiting.remove().get());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      } catch (ExecutionException e) {
        switch (e.getCause()) {
          case IOException cause -> throw cause;
          case RuntimeException cause -> throw cause;
          case Error cause -> throw cause;
          case null, default -> throw new IllegalStateException(e);
        }
      }
    }
  }
}
