package org.stipple.kernels.cpu;

import java.util.Arrays;

/**
 * One blend of three channels over a whole view, forward and backward. Colour is one pass, and
 * depth another.
 */
final class Pass {
  final Image image = new Image();

  /** The loss's gradient with respect to the image. */
  final Image gradient = new Image();

  /** {@link TileBlendBackward}'s sums for each pair. Whoever reads them sets them back to zero. */
  float[] pairSums = new float[0];

  private final Bins bins;
  private final Workers workers;
  private final Workers.Task forward;
  private final Workers.Task backward;

  Pass(Bins bins, Workers workers, int channels) {
    this.bins = bins;
    this.workers = workers;
    TileBlend[] blends = new TileBlend[workers.count()];
    TileBlendBackward[] backwards = new TileBlendBackward[workers.count()];
    Arrays.setAll(blends, _ -> new TileBlend());
    Arrays.setAll(backwards, _ -> new TileBlendBackward());
    forward = (tile, worker) -> blends[worker].run(bins, tile, channels, image);
    backward =
        (tile, worker) -> backwards[worker].run(bins, tile, channels, image, gradient, pairSums);
  }

  void forward() {
    image.resize(bins.view.lens.width(), bins.view.lens.height());
    workers.forEach(bins.tiles, forward);
  }

  void backward() {
    if (pairSums.length < (long) bins.pairs() * TileBlendBackward.SUMS) {
      pairSums = new float[Math.multiplyExact(bins.entries.length, TileBlendBackward.SUMS)];
    }
    workers.forEach(bins.tiles, backward);
  }
}
