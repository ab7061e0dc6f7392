package org.stipple.gs.render;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.StippleException;

/**
 * A tree over splats that are alike in place and size. Each branch has one splat that stands for
 * all under it.
 */
final class Pyramid {
  /** Reaches that are so many times the box, or another's, are set apart. */
  private static final float SIZE = 3;

  private static final int FAN = 4;
  private static final int PARALLEL = 1 << 14;

  /**
   * The splats from one place in the order up to another.
   *
   * @param radius how far they reach from the centre
   * @param slot of the splat that stands for them, among those merged
   * @param branches those that have several splats; the rest are single
   */
  record Branch(
      float x,
      float y,
      float z,
      float radius,
      float error,
      int slot,
      int from,
      int to,
      List<Branch> branches) {}

  /** A pyramid that is built in the background, once it is asked for. */
  static final class Later {
    /**
     * Whether the splats are as they were loaded. Those that have been edited are likely to change
     * again.
     */
    final boolean fresh;

    private final Pack pack;
    private @Nullable CompletableFuture<Pyramid> built;

    Later(Pack pack, boolean fresh) {
      this.pack = pack;
      this.fresh = fresh;
    }

    synchronized void start() {
      if (built == null) {
        built = CompletableFuture.supplyAsync(() -> new Pyramid(pack), BUILDERS);
      }
    }

    /** Empty until it is built, and for good if the heap has no room for it. */
    synchronized Optional<Pyramid> get() {
      start();
      return Optional.ofNullable(built)
          .filter(future -> future.isDone() && !lacksMemory(future))
          .map(CompletableFuture::join);
    }

    private static boolean lacksMemory(CompletableFuture<Pyramid> done) {
      return done.isCompletedExceptionally() && StippleException.isOutOfMemory(done.exceptionNow());
    }
  }

  /** Not the common pool, whose threads each frame needs. */
  private static final ForkJoinPool BUILDERS = new ForkJoinPool();

  final Pack pack;
  final Pack merged;
  final int[] order;
  final Branch root;
  private final AtomicInteger slots = new AtomicInteger();

  /** Along with the order: x, y, z and the reach. */
  private float[] places;

  private record Built(Branch branch, Merger merger) {}

  private Pyramid(Pack pack) {
    this.pack = pack;
    order = IntStream.range(0, pack.slots()).toArray();
    places = new float[4 * order.length];
    for (int slot = 0; slot < order.length; slot++) {
      for (int k = 0; k < 4; k++) {
        int bits = pack.places().page(slot)[pack.places().offset(slot) + k];
        places[4 * slot + k] = k < 3 ? Float.intBitsToFloat(bits) : Codec.reach(bits);
      }
    }
    merged = Pack.blank(order.length, pack.degree());
    root = build(0, order.length, new Codec()).branch;
    places = new float[0];
    for (Plane plane : List.of(merged.places(), merged.shapes(), merged.harmonics())) {
      Arrays.fill(
          plane.pages, Math.ceilDiv(slots.get(), Plane.ROW), plane.pages.length, new int[0]);
    }
  }

  private Built build(int from, int to, Codec splat) {
    int slot = slots.getAndIncrement();
    int[] cuts = cuts(from, to);
    List<Built> built = new ArrayList<>(FAN);
    if (to - from > PARALLEL) {
      IntStream.range(1, cuts.length)
          .parallel()
          .filter(k -> cuts[k] - cuts[k - 1] > 1)
          .mapToObj(k -> build(cuts[k - 1], cuts[k], new Codec()))
          .forEachOrdered(built::add);
    }
    Merger merger = new Merger(pack.degree());
    for (int k = 1; k < cuts.length; k++) {
      if (cuts[k] - cuts[k - 1] == 1) {
        splat.read(pack, order[cuts[k - 1]]);
        merger.add(splat);
      } else if (cuts[k] > cuts[k - 1] && to - from <= PARALLEL) {
        built.add(build(cuts[k - 1], cuts[k], splat));
      }
    }
    Branch[] branches = new Branch[built.size()];
    for (int k = 0; k < branches.length; k++) {
      merger.add(built.get(k).merger);
      branches[k] = built.get(k).branch;
    }
    float error = merger.merge(splat);
    float radius = 0;
    int next = from;
    for (int k = 0; k <= branches.length; k++) {
      for (; next < (k < branches.length ? branches[k].from : to); next++) {
        radius =
            Math.max(
                radius,
                splat.centre.distance(places[4 * next], places[4 * next + 1], places[4 * next + 2])
                    + places[4 * next + 3]);
      }
      if (k < branches.length) {
        radius =
            Math.max(
                radius,
                splat.centre.distance(branches[k].x, branches[k].y, branches[k].z)
                    + branches[k].radius);
        error = Math.max(error, branches[k].error);
        next = branches[k].to;
      }
    }
    splat.write(merged, slot);
    return new Built(
        new Branch(
            splat.centre.x,
            splat.centre.y,
            splat.centre.z,
            radius,
            error,
            slot,
            from,
            to,
            List.of(branches)),
        merger);
  }

  /** Where a range's parts begin, and where the last ends. */
  private int[] cuts(int from, int to) {
    if (to - from <= FAN) {
      return IntStream.rangeClosed(from, to).toArray();
    }
    int middle = split(from, to);
    return new int[] {from, split(from, middle), middle, split(middle, to), to};
  }

  /** Sets apart those that are as large as the whole, or else halves the box. */
  private int split(int from, int to) {
    if (to - from <= FAN) {
      return to;
    }
    float[] low = Arrays.copyOfRange(places, 4 * from, 4 * from + 4);
    float[] high = low.clone();
    for (int i = 4 * from; i < 4 * to; i++) {
      low[i & 3] = places[i] < low[i & 3] ? places[i] : low[i & 3];
      high[i & 3] = places[i] > high[i & 3] ? places[i] : high[i & 3];
    }
    int axis = 0;
    for (int k = 1; k < 3; k++) {
      axis = high[k] - low[k] > high[axis] - low[axis] ? k : axis;
    }
    boolean bySize = high[3] > SIZE * (high[axis] - low[axis]) && high[3] > SIZE * low[3];
    int by = bySize ? 3 : axis;
    float bar = bySize ? high[3] / 2 : (low[axis] + high[axis]) / 2;
    int middle = from;
    for (int i = from; i < to; i++) {
      if (places[4 * i + by] < bar) {
        swap(i, middle++);
      }
    }
    return middle == from || middle == to ? (from + to) >>> 1 : middle;
  }

  private void swap(int i, int j) {
    for (int k = 0; k < 4; k++) {
      float value = places[4 * i + k];
      places[4 * i + k] = places[4 * j + k];
      places[4 * j + k] = value;
    }
    int slot = order[i];
    order[i] = order[j];
    order[j] = slot;
  }
}
