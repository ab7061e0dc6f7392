package org.stipple.kernels.cpu;

import java.util.Arrays;
import java.util.List;
import org.stipple.kernels.api.Frame;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Lens;
import org.stipple.kernels.api.Poses;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.api.Stage;
import org.stipple.kernels.api.Step;
import org.stipple.kernels.api.Target;

/** Runs the stages of a step in order. Buffers grow to fit the largest view and are then reused. */
final class CpuSession implements Session {
  private final SplatStore store;
  private List<Target> targets;
  private List<int[]> masked;
  private final float[][] poses;
  private final Workers workers;
  private final Bins bins;
  private final Pass colour;
  private final Pass depth;
  private final Loss loss;
  private final Update update;
  private final Adam adam = new Adam();
  private final PoseUpdate poseUpdate = new PoseUpdate();
  private final double[] wrench = new double[Update.WRENCH];
  private final long[] nanos = new long[Stage.values().length];
  private long lapStart;
  private double lossSum;
  private int lossCount;

  CpuSession(Layout layout, int count, List<Target> targets, int threads) {
    this.targets = List.copyOf(targets);
    masked = targets.stream().map(Target::masked).toList();
    store = new SplatStore(layout, count);
    poses = new float[targets.size()][Poses.FLOATS];
    float[][] scratch = new float[threads][Chunk.SCRATCH_FLOATS];
    workers = new Workers(threads);
    bins = new Bins(store, workers, scratch);
    colour = new Pass(bins, workers, Slice.COLOUR_CHANNELS);
    depth = new Pass(bins, workers, Slice.DEPTH_CHANNELS);
    loss = new Loss(workers, colour);
    update = new Update(store, bins, workers, scratch, colour, adam);
  }

  @Override
  public int count() {
    return store.count();
  }

  @Override
  public float[] read(int plane) {
    return store.read(plane);
  }

  @Override
  public void write(int plane, float[] values) {
    store.write(plane, values);
  }

  @Override
  public void gather(int[] rows, boolean[] fresh) {
    store.gather(rows, fresh, workers);
  }

  @Override
  public float[] readPose(int view) {
    return poses[view].clone();
  }

  @Override
  public void writePose(int view, float[] state) {
    poses[view] = Arrays.copyOf(state, Poses.FLOATS);
  }

  @Override
  public void retarget(List<Target> next) {
    targets = List.copyOf(next);
    masked = next.stream().map(Target::masked).toList();
  }

  @Override
  public void step(Step step) {
    Target target = targets.get(step.view());
    Target.Depth depthTarget = step.depthWeight() > 0 ? target.depth() : null;
    lapStart = System.nanoTime();
    bins.project(target.lens(), poses[step.view()], step.shDegree(), step.hindrance());
    lap(Stage.PROJECT);
    bins.bin();
    lap(Stage.BIN);
    blend(depthTarget != null);
    lap(Stage.BLEND);
    colour.image.clear(masked.get(step.view()));
    lossSum += loss.ofColour(target.rgb(), step.ssimWeight());
    colour.gradient.clear(masked.get(step.view()));
    lossSum += depthTarget == null ? 0 : Loss.ofDepth(depth, depthTarget, step.depthWeight());
    lossCount++;
    lap(Stage.LOSS);
    colour.backward();
    if (depthTarget != null) {
      depth.backward();
    }
    lap(Stage.BLEND_BACKWARD);
    adam.begin(step);
    update.run(step, depthTarget == null ? null : depth, wrench);
    poseUpdate.run(poses, step, wrench, adam);
    lap(Stage.UPDATE);
  }

  @Override
  public double takeLoss() {
    double mean = lossSum / lossCount;
    lossSum = 0;
    lossCount = 0;
    return mean;
  }

  @Override
  public Frame render(Lens lens, float[] pose, boolean withDepth) {
    bins.project(lens, pose, store.layout.shDegree(), Step.Hindrance.NONE);
    bins.bin();
    blend(withDepth);
    float[][] planes = new float[withDepth ? Frame.COVERAGE + 1 : Frame.DEPTH][];
    Arrays.setAll(
        planes, k -> k < Frame.DEPTH ? colour.image.crop(k) : depth.image.crop(k - Frame.DEPTH));
    return new Frame(lens.width(), lens.height(), planes);
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // A map would box a number in every step.
  public long nanos(Stage stage) {
    return nanos[stage.ordinal()];
  }

  @Override
  public void close() {
    workers.close();
  }

  private void blend(boolean withDepth) {
    colour.forward();
    if (withDepth) {
      depth.forward();
    }
  }

  @SuppressWarnings("EnumOrdinal")
  private void lap(Stage stage) {
    long now = System.nanoTime();
    nanos[stage.ordinal()] += now - lapStart;
    lapStart = now;
  }
}
