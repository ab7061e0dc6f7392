package org.stipple.kernels.cuda;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import jcuda.Pointer;
import org.jspecify.annotations.Nullable;
import org.stipple.kernels.api.Frame;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Lens;
import org.stipple.kernels.api.Poses;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.api.Stage;
import org.stipple.kernels.api.Step;
import org.stipple.kernels.api.Target;

/**
 * Queues steps without waiting for them. Only the device knows how many pairs a view has; if they
 * do not fit, that step and those after it change nothing, and {@link #settle} makes room and
 * repeats them.
 */
final class CudaSession implements Session {
  /** This bounds the work that is repeated. */
  private static final int MAX_QUEUED = 64;

  private static final int POSE_BYTES = Poses.FLOATS * Float.BYTES;
  private static final Step.Rates STILL = new Step.Rates(0, 0, 0, 0, 0, 0, 0, 0);

  private final Queue queue;
  private final Layout layout;
  private final int views;
  private final SplatStore store;
  private final Photos photos;
  private final StepMemory memory;

  /** Each view's, and then that of a render. */
  private final Buffer poses;

  private final Buffer preview;
  private final Deque<Step> queued = new ArrayDeque<>();
  private Extent extent = Extent.NONE;
  private int pairCapacity;
  private @Nullable Pipeline pipeline;
  private @Nullable Snapshot snapshot;
  private Status status = Status.of(new byte[Status.BYTES]);
  private Status atLastLoss = status;
  private boolean closed;

  CudaSession(Queue queue, Layout layout, int count, List<Target> targets) {
    this.queue = queue;
    this.layout = layout;
    views = targets.size();
    pairCapacity = Math.max(1, count);
    try {
      store = new SplatStore(queue, layout, count);
      photos = new Photos(queue);
      memory = new StepMemory(queue);
      memory.reserveForSplats(count);
      poses = queue.buffer().reserve((views + 1L) * POSE_BYTES).clear((views + 1L) * POSE_BYTES);
      preview = queue.buffer();
      retarget(targets);
    } catch (RuntimeException | Error e) {
      queue.close();
      throw e;
    }
  }

  @Override
  public int count() {
    return store.count();
  }

  /** It leaves room for a snapshot, and for pictures that are twice as wide and high. */
  @Override
  public int capacity() {
    settle();
    long pictures = photos.bytes() + (long) extent.pixels() * StepMemory.BYTES_PER_PIXEL;
    long snapshots = (long) layout.parameters() * Float.BYTES;
    long spare =
        queue.context.spareBytes()
            - 4 * pictures
            - Math.max(0, snapshots * count() - preview.size());
    double pairsPerSplat = Math.clamp((double) pairCapacity / Math.max(1, count()), 4, 32);
    return Math.clamp(
        count()
            + spare / (store.bytesPerSplat() + snapshots + StepMemory.bytesPerSplat(pairsPerSplat)),
        count(),
        Integer.MAX_VALUE);
  }

  @Override
  public long deviceBytes() {
    return queue.bytes();
  }

  @Override
  public float[] read(int plane) {
    settle();
    store.take(plane, 1, memory.scratch);
    return memory.scratch.floats(0, count());
  }

  @Override
  public void write(int plane, float[] values) {
    settle();
    store.write(plane, values, memory.scratch);
  }

  /** Where there is no room for a copy on the device, training waits for the one to the host. */
  @Override
  public Supplier<float[][]> snapshot(int parameters) {
    settle();
    releaseSnapshot();
    long bytes = (long) parameters * count() * Float.BYTES;
    if (bytes > preview.size() && bytes > queue.context.spareBytes()) {
      return Session.super.snapshot(parameters);
    }
    store.take(0, parameters, preview.reserve(bytes));
    snapshot = new Snapshot(queue.context, preview, parameters, count());
    return snapshot;
  }

  @Override
  public void gather(int[] rows, boolean[] fresh) {
    settle();
    pipeline = null;
    memory.reserveForSplats(rows.length);
    store.gather(rows, fresh, memory.footprints, memory.scratch);
  }

  @Override
  public float[] readPose(int view) {
    settle();
    queue.finish();
    return poses.floats((long) Objects.checkIndex(view, views) * Poses.FLOATS, Poses.FLOATS);
  }

  @Override
  public void writePose(int view, float[] state) {
    settle();
    putPose(Objects.checkIndex(view, views), state);
  }

  @Override
  public void retarget(List<Target> targets) {
    settle();
    pipeline = null;
    extent = Extent.NONE;
    for (Target target : targets) {
      extent = extent.with(target.lens());
    }
    photos.replace(targets);
  }

  @Override
  public void step(Step step) {
    if (step.shDegree() > layout.shDegree() || !layout.trains()) {
      throw new IllegalArgumentException(layout + " cannot train degree " + step.shDegree());
    }
    if (queued.size() == MAX_QUEUED) {
      settle();
    }
    enter();
    launch(step);
    queued.add(step);
  }

  @Override
  public double takeLoss() {
    settle();
    double mean = (status.loss() - atLastLoss.loss()) / (status.steps() - atLastLoss.steps());
    atLastLoss = status;
    return mean;
  }

  @Override
  public Frame render(Lens lens, float[] pose, boolean withDepth) {
    settle();
    putPose(views, pose);
    extent = extent.with(lens);
    Step step = new Step(1, views, layout.shDegree(), 0, 0, STILL, false, 0, Step.Hindrance.NONE);
    List<Long> before = status.nanos();
    do {
      pipeline().render(new Arguments.Order(step, new Arguments.Photo(lens, 0, 0, 0)), withDepth);
    } while (madeRoom());
    restoreTimes(before);
    int pixels = lens.width() * lens.height();
    float[][] planes = new float[withDepth ? Frame.COVERAGE + 1 : Frame.DEPTH][];
    Arrays.setAll(planes, plane -> memory.image.floats((long) plane * pixels, pixels));
    return new Frame(lens.width(), lens.height(), planes);
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The kernels number the stages alike.
  public long nanos(Stage stage) {
    settle();
    return status.nanos().get(stage.ordinal());
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      releaseSnapshot();
      queue.close();
    }
  }

  private void enter() {
    if (closed) {
      throw new IllegalStateException("The session is closed");
    }
    queue.context.enter();
  }

  /** Waits until every queued step has taken effect. */
  private void settle() {
    enter();
    while (!queued.isEmpty()) {
      int before = status.steps();
      var _ = madeRoom();
      for (int done = before; done < status.steps(); done++) {
        queued.remove();
      }
      queued.forEach(this::launch);
    }
  }

  /** Waits for the device, reads its status, and says whether pairs needed more room. */
  private boolean madeRoom() {
    byte[] struct = new byte[Status.BYTES];
    queue.finish();
    memory.status.read(0, Pointer.to(struct), struct.length);
    status = Status.of(struct);
    if (status.mostPairs() <= pairCapacity) {
      return false;
    }
    pairCapacity = StepMemory.capacityFor(status.mostPairs());
    return true;
  }

  /** A render is no step, so its laps do not count. */
  private void restoreTimes(List<Long> nanos) {
    long[] values = nanos.stream().mapToLong(Long::longValue).toArray();
    memory.status.write(Status.NANOS, Pointer.to(values), (long) values.length * Long.BYTES);
    status = new Status(status.loss(), status.steps(), status.mostPairs(), nanos);
  }

  private void launch(Step step) {
    pipeline().step(new Arguments.Order(step, photos.of(step)));
  }

  private Pipeline pipeline() {
    if (pipeline == null
        || pipeline.job().pairCapacity() != pairCapacity
        || !pipeline.extent().equals(extent)) {
      queue.forgetGraphs();
      pipeline =
          new Pipeline(
              queue, memory, memory.prepare(store, poses, views, extent, pairCapacity), extent);
    }
    return pipeline;
  }

  private void putPose(int index, float[] state) {
    poses.write(
        (long) index * POSE_BYTES, Pointer.to(Arrays.copyOf(state, Poses.FLOATS)), POSE_BYTES);
  }

  private void releaseSnapshot() {
    if (snapshot != null) {
      snapshot.release();
      snapshot = null;
    }
  }
}
