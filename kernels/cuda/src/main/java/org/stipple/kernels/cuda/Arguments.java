package org.stipple.kernels.cuda;

import org.stipple.kernels.api.Lens;
import org.stipple.kernels.api.Step;

/**
 * What the host hands to kernels, as {@code arguments.cuh} has it. A {@code long} is a device
 * address.
 */
final class Arguments {
  private Arguments() {}

  /** A view's target. Without a depth loss, {@code z} and {@code weight} are 0. */
  record Photo(Lens lens, long rgb, long z, long weight) {
    Photo withoutDepth() {
      return new Photo(lens, rgb, 0, 0);
    }

    boolean hasDepth() {
      return z != 0;
    }
  }

  /** All that differs from one step to the next. */
  record Order(Step step, Photo photo, float firstCorrection, float secondCorrection) {
    Order(Step step, Photo photo) {
      this(step, photo, step.correction(Step.BETA1), step.correction(Step.BETA2));
    }
  }

  /** The buffers and their sizes, which {@link StepMemory} explains. */
  record Job(
      long chunks,
      long poses,
      long view,
      long status,
      long counters,
      long footprints,
      long drawn,
      long byDepth,
      long emitted,
      long pairs,
      long owners,
      long ranges,
      long chains,
      long image,
      long gradient,
      long scratch,
      int count,
      int views,
      int tiles,
      int chainWords,
      int pairCapacity) {}

  record Begin(Job job, Order order) {}

  /** One pass of a sort, or the count before them all, which ends {@code stage}. */
  record Sort(
      long from, long to, long counts, long chain, long status, int stage, int pass, int passes) {}

  /** Evenly spaced slots and their plain planes. {@code rows} is 0 for all rows in order. */
  record Copy(long chunks, long rows, long planes, int count, int firstSlot, int slotStep) {}
}
