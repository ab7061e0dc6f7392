package org.stipple.kernels.cpu;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Threads that share out the items of a stage. A stage lasts about a millisecond, so between stages
 * they spin briefly before they sleep, and nothing is allocated.
 */
final class Workers implements AutoCloseable {
  /**
   * A stage's work on one item. {@code worker} picks scratch space that no other thread is using.
   */
  interface Task {
    void run(int item, int worker);
  }

  private static final long SPIN_NANOS = 200_000;

  private final Thread[] helpers;

  /** Items that nobody has taken. A thread that takes one then sees the fields set before it. */
  private final AtomicInteger untaken = new AtomicInteger();

  private final AtomicInteger unfinished = new AtomicInteger();
  private Task task = (_, _) -> {};
  private int items;
  private volatile @Nullable Thread caller;
  private volatile @Nullable Throwable failure;
  private volatile boolean closed;

  Workers(int threads) {
    helpers = new Thread[threads - 1];
    for (int i = 0; i < helpers.length; i++) {
      int worker = i + 1;
      helpers[i] =
          Thread.ofPlatform().daemon().name("stipple-cpu-" + worker).start(() -> serve(worker));
    }
  }

  int count() {
    return helpers.length + 1;
  }

  /** Runs the task on each item and returns when all are done. The calling thread is worker 0. */
  void forEach(int count, Task work) {
    task = work;
    items = count;
    caller = Thread.currentThread();
    unfinished.set(count);
    untaken.set(count);
    for (Thread helper : helpers) {
      LockSupport.unpark(helper);
    }
    drain(0);
    for (long since = System.nanoTime(); unfinished.get() > 0; ) {
      pause(since);
    }
    Throwable thrown = failure;
    failure = null;
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown instanceof RuntimeException exception) {
      throw exception;
    }
  }

  @Override
  public void close() {
    closed = true;
    for (Thread helper : helpers) {
      LockSupport.unpark(helper);
    }
  }

  private void serve(int worker) {
    while (!closed) {
      drain(worker);
      for (long since = System.nanoTime(); untaken.get() == 0 && !closed; ) {
        pause(since);
      }
    }
  }

  private void drain(int worker) {
    for (int left = untaken.get(); left > 0; left = untaken.get()) {
      if (untaken.compareAndSet(left, left - 1)) {
        try {
          task.run(items - left, worker);
        } catch (RuntimeException | Error e) {
          failure = e;
        }
        if (unfinished.decrementAndGet() == 0 && worker != 0) {
          LockSupport.unpark(caller);
        }
      }
    }
  }

  private static void pause(long since) {
    if (System.nanoTime() - since < SPIN_NANOS) {
      Thread.onSpinWait();
    } else {
      LockSupport.park();
    }
  }
}
