package org.stipple.kernels.cpu;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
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

  /** Longs from one worker's share to the next, which gives each a cache line. */
  private static final int SPACING = 16;

  /**
   * Each worker's untaken items, as the first in the high half and the end in the low. A worker
   * takes its own from the front, so from stage to stage it meets data that is in its cache, and
   * others' from the back. A thread that takes an item then sees the fields that were set before.
   */
  private final AtomicLongArray shares;

  private final AtomicInteger stage = new AtomicInteger();
  private final AtomicInteger unfinished = new AtomicInteger();
  private Task task = (_, _) -> {};

  private volatile @Nullable Thread caller;
  private volatile @Nullable Throwable failure;
  private volatile boolean closed;

  Workers(int threads) {
    shares = new AtomicLongArray(SPACING * (threads + 1));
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

    caller = Thread.currentThread();
    unfinished.set(count);
    for (int worker = 0; worker < count(); worker++) {
      shares.set(
          SPACING * (worker + 1),
          (((long) count * worker / count()) << 32) | ((long) count * (worker + 1) / count()));
    }
    stage.incrementAndGet();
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
      int seen = stage.get();
      drain(worker);
      for (long since = System.nanoTime(); stage.get() == seen && !closed; ) {
        pause(since);
      }
    }
  }

  private void drain(int worker) {
    int done = 0;
    for (int turn = 0; turn < count(); turn++) {
      int index = SPACING * ((worker + turn) % count() + 1);
      for (long share = shares.get(index);
          (int) (share >>> 32) < (int) share;
          share = shares.get(index)) {
        if (shares.compareAndSet(index, share, turn == 0 ? share + (1L << 32) : share - 1)) {
          run(turn == 0 ? (int) (share >>> 32) : (int) share - 1, worker);
          done++;
        }
      }
    }
    if (done > 0 && unfinished.addAndGet(-done) == 0 && worker != 0) {
      LockSupport.unpark(caller);
    }
  }

  private void run(int item, int worker) {
    try {
      task.run(item, worker);
    } catch (RuntimeException | Error e) {
      failure = e;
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
