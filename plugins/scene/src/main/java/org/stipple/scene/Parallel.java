package org.stipple.scene;

import java.util.concurrent.atomic.AtomicInteger;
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
    int blocks = Math.ceilDiv(count, BLOCK);
    AtomicInteger done = new AtomicInteger();
    IntStream.range(0, blocks)
        .parallel()
        .forEach(
            block -> {
              if (!progress.isCancelled()) {
                work.run(block * BLOCK, (int) Math.min(count, (block + 1L) * BLOCK));
                progress.report(activity, (double) done.incrementAndGet() / blocks);
              }
            });
    progress.advance(activity, 1);
  }
}
