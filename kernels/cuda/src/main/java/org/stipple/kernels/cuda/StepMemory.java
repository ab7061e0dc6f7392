package org.stipple.kernels.cuda;

import static org.stipple.kernels.cuda.Shapes.BLOCK;
import static org.stipple.kernels.cuda.Shapes.CHUNK;
import static org.stipple.kernels.cuda.Shapes.DIGITS;
import static org.stipple.kernels.cuda.Shapes.MAX_COUNT;
import static org.stipple.kernels.cuda.Shapes.MAX_PASSES;
import static org.stipple.kernels.cuda.Shapes.SORT_BLOCK_ENTRIES;
import static org.stipple.kernels.cuda.Shapes.WARP;

import org.stipple.kernels.api.DeviceException;
import org.stipple.kernels.cuda.Shapes.Size;

/**
 * The buffers that a step works in. Only the status keeps its meaning from one step to the next.
 */
final class StepMemory {
  /** Colour, depth and coverage; the gradient of colour; SSIM's derivatives. */
  private static final int IMAGE_PLANES = 5;

  private static final int GRADIENT_PLANES = 3;
  private static final int DERIVATIVE_PLANES = 9;

  static final int BYTES_PER_PIXEL =
      Float.BYTES * (IMAGE_PLANES + GRADIENT_PLANES + DERIVATIVE_PLANES);

  final Buffer status;
  final Buffer footprints;
  final Buffer image;

  /**
   * In turn: the sorts' other side, SSIM's derivatives, and each splat's sums. Planes pass through
   * it between steps.
   */
  final Buffer scratch;

  /** Ends up with each tile's list. */
  private final Buffer pairs;

  private final Buffer view;
  private final Buffer counters;
  private final Buffer drawn;
  private final Buffer owners;
  private final Buffer ranges;
  private final Buffer gradient;

  /** The look-back's words: those of placePairs, then those of each pass of each sort. */
  private final Buffer chains;

  StepMemory(Queue queue) {
    status = queue.buffer().reserve(Status.BYTES).clear(Status.BYTES);
    view = queue.buffer().reserve(Size.VIEWPOINT);
    counters = queue.buffer().reserve(Size.COUNTERS);
    footprints = queue.buffer();
    image = queue.buffer();
    scratch = queue.buffer();
    pairs = queue.buffer();
    drawn = queue.buffer();
    owners = queue.buffer();
    ranges = queue.buffer();
    gradient = queue.buffer();
    chains = queue.buffer();
  }

  static int bytesPerSplat(double pairsPerSplat) {
    return Size.FOOTPRINT + Size.SUMS + (int) (2 * Size.UINT2 * pairsPerSplat);
  }

  /** The room to make for a view that had this many pairs. */
  static int capacityFor(long pairs) {
    if (pairs >= MAX_COUNT) {
      throw new DeviceException(
          "The splats cover too much of the picture for the GPU: they meet its tiles over a billion times.");
    }
    return (int) Math.min(MAX_COUNT - 1, pairs + pairs / 4);
  }

  static int placingChainWords(int splats) {
    return 1 + Math.ceilDiv(splats, BLOCK);
  }

  static int sortChainWords(int entries) {
    return 1 + DIGITS * Math.ceilDiv(entries, SORT_BLOCK_ENTRIES);
  }

  void reserveForSplats(int count) {
    footprints.reserve((long) count * Size.FOOTPRINT);
    scratch.reserve((long) count * Size.SUMS);
    drawn.reserve((long) Math.ceilDiv(count, CHUNK) * (CHUNK / WARP) * Integer.BYTES);
  }

  /** Makes room for a step, and says where everything is. */
  Arguments.Job prepare(
      SplatStore store, Buffer poses, int views, Extent extent, int pairCapacity) {
    int count = store.count();
    long plane = (long) extent.pixels() * Float.BYTES;
    long list = (long) Math.max(count, pairCapacity) * Size.UINT2;
    int chainWords =
        placingChainWords(count)
            + MAX_PASSES * sortChainWords(count)
            + extent.tilePasses() * sortChainWords(pairCapacity);
    reserveForSplats(count);
    pairs.reserve(list);
    scratch.reserve(Math.max(list, DERIVATIVE_PLANES * plane));
    // Each pass of the sort by tile changes sides, and the last must end in the list of pairs.
    boolean odd = extent.tilePasses() % 2 == 1;
    return new Arguments.Job(
        store.table(),
        poses.address(),
        view.address(),
        status.address(),
        counters.address(),
        footprints.address(),
        drawn.address(),
        (odd ? pairs : scratch).address(),
        (odd ? scratch : pairs).address(),
        pairs.address(),
        owners.reserve((long) Math.ceilDiv(pairCapacity, BLOCK) * Integer.BYTES).address(),
        ranges.reserve((long) extent.tiles() * Size.UINT2).address(),
        chains.reserve((long) chainWords * Integer.BYTES).address(),
        image.reserve(IMAGE_PLANES * plane).address(),
        gradient.reserve(GRADIENT_PLANES * plane).address(),
        scratch.address(),
        count,
        views,
        extent.tiles(),
        chainWords,
        pairCapacity);
  }
}
