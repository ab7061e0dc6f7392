package org.stipple.gs.training;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.SplatTransform;
import org.stipple.kernels.api.Device;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.api.Stage;
import org.stipple.scene.Pose;
import org.stipple.scene.StippleException;
import org.stipple.scene.Table;

/** A run in progress, on any device. One thread drives it, a step at a time. */
public final class Trainer implements AutoCloseable {
  record Result(SplatLayer splats, List<PhotoFit> photos, @Nullable Run run) {}

  private final Plan plan;
  private final Schedule schedule;
  private final Layout layout;
  private final Session session;
  private final DensityControl density;
  private int steps;

  public Trainer(Plan plan, Device device) {
    this(plan, device, null);
  }

  /** Goes on from a checkpoint, or without one starts at the beginning. */
  Trainer(Plan plan, Device device, @Nullable Checkpoint from) {
    this.plan = plan;
    TrainingSettings settings = plan.settings();
    Table traits = from == null ? plan.traits() : from.traits();
    steps = from == null ? 0 : from.steps();
    schedule = plan.schedule();
    layout = plan.layout();
    session =
        device.open(
            layout, traits.rows(), plan.start().targets(schedule.isCoarse(Math.max(1, steps))));
    density = new DensityControl(session, layout, traits, settings, plan.frame().spread());
    try {
      if (from == null) {
        plan.upload(session, layout);
      } else {
        from.upload(session);
      }
    } catch (RuntimeException | Error e) {
      session.close();
      throw e;
    }
  }

  public void step() {
    if (steps > 0 && schedule.isCoarse(steps) && !schedule.isCoarse(steps + 1)) {
      session.retarget(plan.start().targets(false));
    }
    session.step(schedule.step(++steps));
    if (schedule.densifiesAfter(steps)) {
      density.densify(steps);
    }
    if (schedule.resetsOpacityAfter(steps)) {
      density.resetOpacity();
    }
  }

  public int steps() {
    return steps;
  }

  public int count() {
    return session.count();
  }

  /** The mean loss of the steps since the last call, of which there must be one. */
  public double takeLoss() {
    double loss = session.takeLoss();
    if (!Double.isFinite(loss)) {
      throw diverged(steps, "the loss is not finite");
    }
    return loss;
  }

  /** The time that all steps so far have spent in a stage. */
  public long nanos(Stage stage) {
    return session.nanos(stage);
  }

  /** The memory that the device holds outside Java's heap. */
  public long deviceBytes() {
    return session.deviceBytes();
  }

  /** The splats so far. Another thread may fetch and convert them while steps go on. */
  public TrainingEvent.Preview preview() {
    int step = steps;
    List<Pose> poses = poses();
    Supplier<SplatLayer> trained = snapshot();
    return () -> inCapture(trained.get(), poses, step);
  }

  /** The most splats that density control may make, if memory is what has stopped it. */
  OptionalInt memoryLimit() {
    return density.memoryLimit();
  }

  long checkpointBytes() {
    return (long) layout.planes() * count() * Float.BYTES;
  }

  Checkpoint checkpoint() {
    return Checkpoint.of(steps, session, layout, plan.views().count(), density.traits());
  }

  /** The PSNR of each photo that is held out. */
  Map<String, Double> heldOut() {
    return plan.heldOut().score(session, plan.toCapture(poses()).inverse());
  }

  /**
   * The splats so far with their shell, and how each photo comes out; and if asked, all that is
   * needed to go on.
   */
  Result result(boolean withState) {
    List<Pose> poses = poses();
    Checkpoint state = withState ? checkpoint() : null;
    SplatLayer trained =
        state != null
            ? withState(state)
            : finite(
                Transfer.layer(
                    Table.ofRows(count()),
                    IntStream.range(0, parameters(steps))
                        .mapToObj(session::read)
                        .toArray(float[][]::new),
                    schedule.shDegree(steps),
                    plan.origin()),
                steps);
    Review review = new Review(plan.start(), session);
    List<PhotoFit> photos = review.photos(plan.views(), plan.frame());
    return new Result(
        inCapture(plan.start().withShell(trained, review), poses, steps),
        photos,
        state == null ? null : run(state, photos, heldOut()));
  }

  /**
   * The state as it is now, with no shell and no review. Another thread may convert it while steps
   * go on.
   */
  Supplier<Paused> pause() {
    List<Pose> poses = poses();
    Checkpoint state = checkpoint();
    return () ->
        new Paused(
            inCapture(withState(state), poses, state.steps()), run(state, List.of(), Map.of()));
  }

  @Override
  public void close() {
    session.close();
  }

  /** How many parameters have been trained. */
  private int parameters(int step) {
    return new Layout(schedule.shDegree(step), false).parameters();
  }

  private SplatLayer withState(Checkpoint state) {
    SplatLayer splats =
        finite(
            Transfer.layer(
                StateColumns.of(state, layout),
                state.planes().subList(0, parameters(state.steps())).toArray(float[][]::new),
                schedule.shDegree(state.steps()),
                plan.origin()),
            state.steps());
    return state.steps() < plan.settings().steps() ? ExactColumns.add(splats) : splats;
  }

  private Run run(Checkpoint state, List<PhotoFit> photos, Map<String, Double> heldOut) {
    return new Run(
        plan, state.steps(), state.traits().parts().nextId(), state.poses(), photos, heldOut);
  }

  private Supplier<SplatLayer> snapshot() {
    int degree = schedule.shDegree(steps);
    int count = count();
    Supplier<float[][]> planes = session.snapshot(parameters(steps));
    return () -> Transfer.layer(Table.ofRows(count), planes.get(), degree, plan.origin());
  }

  private List<Pose> poses() {
    List<Pose> poses = Transfer.poses(session, plan.views().count());
    if (!poses.stream().allMatch(pose -> pose.matrix().isFinite())) {
      throw diverged(steps, "a camera's pose is not finite");
    }
    return poses;
  }

  /** In the capture's own frame and units. Any with a value that is not finite is left out. */
  private SplatLayer inCapture(SplatLayer splats, List<Pose> poses, int step) {
    return finite(SplatTransform.apply(splats, plan.toCapture(poses)), step);
  }

  private SplatLayer finite(SplatLayer all, int step) {
    SplatLayer finite = all.withTable(all.table().keep(all.finite()));
    if (finite.count() == 0) {
      throw diverged(step, "no splat is left");
    }
    return finite;
  }

  private StippleException diverged(int step, String sign) {
    return new StippleException(
        plan.views().source(), "training broke down by step " + step + ": " + sign);
  }
}
