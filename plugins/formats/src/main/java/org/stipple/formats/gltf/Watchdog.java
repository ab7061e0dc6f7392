package org.stipple.formats.gltf;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Gives up on a library's work that may never end. Java cannot stop it, so it is left behind. */
final class Watchdog {
  private static final int POLL_MILLISECONDS = 50;

  private Watchdog() {}

  /** The limit is in processor time, which a busy machine does not stretch. */
  static <T> T call(Callable<T> work, Duration limit) throws ExecutionException, TimeoutException {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = Thread.ofPlatform().daemon().name("Watched work").start(task);
    try {
      while (true) {
        try {
          return task.get(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
          long spent = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId());
          if (spent > limit.toNanos()) {
            throw e;
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Reading");
    } finally {
      task.cancel(true);
    }
  }
}
