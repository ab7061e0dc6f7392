package org.stipple.scene;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Shares a long loop among the cores, in blocks between which it reports and can be cancelled. */
public final class Parallel {
  /** A multiple of 64, so that blocks share no word of a set of bits. */
  public static final int BLOCK = 4096;

  /** The work on the indices {@code from} up to {@code to}. */
  public interface Block {
    void run(int from, int to);
  }

  private Parallel() {}

  public static void forBlocks(int count, String activity, Progress progress, Block work) {
    forEach(
        Math.ceilDiv(count, BLOCK),
        activity,
        progress,
        block -> work.run(block * BLOCK, (int) Math.min(count, (block + 1L) * BLOCK)));
  }

  /** The same for items that are each worth a report. */
  public static void forEach(int count, String activity, Progress progress, IntConsumer work) {
    AtomicInteger done = new AtomicInteger();
    IntStream.range(0, count)
        .parallel()
        .forEach(
            item -> {
              if (!progress.isCancelled()) {
                work.accept(item);
                progress.report(activity, (double) done.incrementAndGet() / count);
              }
            });
    progress.advance(activity, 1);
  }
}
