package org.stipple.gs.training;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.joml.Vector3dc;
import org.stipple.gs.bayes.Priors;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.Views;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.SplatTransform;
import org.stipple.kernels.api.Backend;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.api.Stage;
import org.stipple.scene.Column;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.StippleException;
import org.stipple.scene.Table;

/** A run in progress, on any back end. One thread drives it, a step at a time. */
public final class Trainer implements AutoCloseable {
  record Result(SplatLayer splats, List<PhotoFit> photos) {}

  private final Views views;
  private final Vector3dc origin;
  private final TrainingFrame frame;
  private final Schedule schedule;
  private final Session session;
  private final DensityControl density;
  private final Start start;
  private int steps;

  /** Prepares the points and the photos, and hands them to the back end. */
  public Trainer(Capture capture, TrainingSettings settings, Backend backend, Progress progress) {
    capture.requirePhotosAndPoints();
    views = capture.views();
    origin = capture.points().origin();
    frame = TrainingFrame.of(capture);
    schedule = new Schedule(settings, frame.poses().size(), frame.spread());
    start = Start.of(capture, frame, settings, progress);
    SplatLayer seed = start.splats();
    Column evidence =
        Column.of(
            ScalarType.FLOAT32,
            seed.count(),
            settings.needsPriors() ? Priors.of(seed.table())::evidence : _ -> 0.5);
    Layout layout = new Layout(schedule.shDegree(settings.steps()), true);
    session = backend.open(layout, seed.count(), start.targets(schedule.isCoarse(1)));
    density =
        new DensityControl(
            session,
            layout,
            Table.ofRows(seed.count()).with(DensityControl.EVIDENCE, evidence),
            settings,
            frame.spread());
    try {
      upload(seed, layout, evidence, settings);
    } catch (RuntimeException | Error e) {
      session.close();
      throw e;
    }
  }

  public void step() {
    if (steps > 0 && schedule.isCoarse(steps) && !schedule.isCoarse(steps + 1)) {
      session.retarget(start.targets(false));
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
      throw diverged("the loss is not finite");
    }
    return loss;
  }

  /** The time that all steps so far have spent in a stage. */
  public long nanos(Stage stage) {
    return session.nanos(stage);
  }

  /**
   * The splats so far, in the capture's own frame and units. Any with a value that is not finite is
   * left out.
   */
  public SplatLayer splats() {
    return inCapture(download());
  }

  /** The splats so far with their shell, and how each photo comes out. */
  Result result() {
    SplatLayer trained = download();
    Review review = new Review(start, session);
    return new Result(inCapture(start.withShell(trained, review)), review.photos(views, frame));
  }

  private SplatLayer download() {
    if (!Transfer.poses(session, views.count()).stream()
        .allMatch(pose -> pose.matrix().isFinite())) {
      throw diverged("a camera's pose is not finite");
    }
    SplatLayer all = Transfer.download(session, schedule.shDegree(steps), origin);
    return finite(all);
  }

  private SplatLayer inCapture(SplatLayer splats) {
    return finite(
        SplatTransform.apply(splats, frame.toCapture(Transfer.poses(session, views.count()))));
  }

  private SplatLayer finite(SplatLayer all) {

    SplatLayer finite = all.withTable(all.table().keep(all.finite()));
    if (finite.count() == 0) {
      throw diverged("no splat is left");
    }
    return finite;
  }

  @Override
  public void close() {
    session.close();
  }

  private void upload(SplatLayer seed, Layout layout, Column evidence, TrainingSettings settings) {
    double lambda = settings.filter().kalmanLambda();
    Transfer.upload(seed, session);
    for (int view = 0; view < frame.poses().size(); view++) {
      session.writePose(view, Transfer.floats(start.cameras().get(view).pose()));
    }
    // As in InstantSplat, a point that the network doubts moves faster: 1 + 99 (1 -
    // sigmoid(confidence)).
    Column confidence = seed.table().columns().get(Capture.CONFIDENCE);
    fill(
        layout.positionRate(),
        row ->
            confidence == null
                    || !settings.optimiser().rateByConfidence()
                    || !(confidence.get(row) >= 1)
                ? 1
                : 1 + 99 / (1 + StrictMath.exp(confidence.get(row))));
    fill(layout.noise(), row -> Schedule.NOISE * (1 - lambda * (2 * evidence.get(row) - 1)));
    for (int axis = 0; axis < 3; axis++) {
      fill(layout.covariance(axis, axis), _ -> Schedule.NOISE);
    }
  }

  private void fill(int plane, IntToDoubleFunction value) {
    session.write(plane, Column.of(ScalarType.FLOAT32, session.count(), value).toFloats());
  }

  private StippleException diverged(String sign) {
    return new StippleException(
        views.source(), "training broke down by step " + steps + ": " + sign);
  }
}
