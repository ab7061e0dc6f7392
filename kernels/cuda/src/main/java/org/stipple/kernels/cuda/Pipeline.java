package org.stipple.kernels.cuda;

import static org.stipple.kernels.cuda.Shapes.LOSS_TILE;
import static org.stipple.kernels.cuda.Shapes.MAX_PASSES;
import static org.stipple.kernels.cuda.Shapes.SORT_BLOCK_ENTRIES;

import java.util.List;
import org.stipple.kernels.api.Stage;
import org.stipple.kernels.cuda.Arguments.Job;
import org.stipple.kernels.cuda.Shapes.Size;

/**
 * The launches of a step, in order. Grids are sized for the largest view and for all the pairs that
 * there is room for, so one graph serves every view.
 */
record Pipeline(Queue queue, StepMemory memory, Job job, Extent extent) {
  /** The words that each thread of the first kernel clears. */
  private static final int CLEARED = 8;

  void step(Arguments.Order order) {
    boolean depth = order.photo().hasDepth();
    begin(order);
    queue.replay(
        depth,
        () -> {
          forward(depth);
          backward(depth);
        });
  }

  void render(Arguments.Order order, boolean depth) {
    begin(order);
    forward(depth);
  }

  private void begin(Arguments.Order order) {
    queue.launchFor(
        Math.ceilDiv(job.chainWords() + Size.COUNTERS / Integer.BYTES, CLEARED),
        Kernel.BEGIN,
        new Arguments.Begin(job, order));
  }

  private void forward(boolean depth) {
    long chain = job.chains() + (long) Integer.BYTES * StepMemory.placingChainWords(job.count());
    queue.launchFor(job.count(), Kernel.PROJECT, job);
    chain =
        sort(
            queue,
            sortOf(job.byDepth(), job.emitted(), job.counters(), chain, Stage.PROJECT, MAX_PASSES),
            job.count());
    queue.launchFor(job.count(), Kernel.PLACE_PAIRS, job);
    queue.launchFor(job.pairCapacity(), Kernel.EMIT_PAIRS, job);
    sort(
        queue,
        sortOf(
            job.emitted(),
            job.byDepth(),
            job.counters() + Size.SORT_COUNTS,
            chain,
            Stage.BIN,
            extent.tilePasses()),
        job.pairCapacity());
    queue.launchFor(job.pairCapacity(), Kernel.FIND_RANGES, job);
    queue.launch(depth ? Kernel.BLEND_WITH_DEPTH : Kernel.BLEND, job, job.tiles(), 1, 1);
  }

  private void backward(boolean depth) {
    for (Kernel kernel : List.of(Kernel.SIMILARITY, Kernel.LOSS_GRADIENT)) {
      queue.launch(
          kernel,
          job,
          Math.ceilDiv(extent.width(), LOSS_TILE),
          Math.ceilDiv(extent.height(), LOSS_TILE),
          3);
    }
    memory.scratch.clear((long) job.count() * Size.SUMS);
    queue.launch(
        depth ? Kernel.BLEND_WITH_DEPTH_BACKWARD : Kernel.BLEND_BACKWARD, job, job.tiles(), 1, 1);
    queue.launchFor(job.count(), Kernel.UPDATE, job);
    queue.launch(Kernel.UPDATE_POSES, job, 1, 1, 1);
  }

  @SuppressWarnings("EnumOrdinal") // The kernels number the stages alike.
  private Arguments.Sort sortOf(
      long from, long to, long counts, long chain, Stage ending, int passes) {
    return new Arguments.Sort(from, to, counts, chain, job.status(), ending.ordinal(), 0, passes);
  }

  /** Launches a whole sort, given its first pass, and returns where its chains end. */
  static long sort(Queue queue, Arguments.Sort first, int capacity) {
    int blocks = Math.ceilDiv(capacity, SORT_BLOCK_ENTRIES);
    queue.launch(Kernel.COUNT_DIGITS, first, blocks, 1, 1);
    Arguments.Sort sort = first;
    while (sort.pass() < sort.passes()) {
      queue.launch(Kernel.SORT_PASS, sort, blocks, 1, 1);
      sort =
          new Arguments.Sort(
              sort.to(),
              sort.from(),
              sort.counts(),
              sort.chain() + (long) Integer.BYTES * StepMemory.sortChainWords(capacity),
              sort.status(),
              sort.stage(),
              sort.pass() + 1,
              sort.passes());
    }
    return sort.chain();
  }
}
