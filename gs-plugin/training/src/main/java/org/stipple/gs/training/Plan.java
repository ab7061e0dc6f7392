package org.stipple.gs.training;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Vector3dc;
import org.stipple.gs.bayes.Priors;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.Views;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;
import org.stipple.scene.Column;
import org.stipple.scene.Pose;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Settings;
import org.stipple.scene.Similarity;
import org.stipple.scene.Table;

/** All that a run needs before it has a device. */
public record Plan(
    Views views,
    Vector3dc origin,
    TrainingFrame frame,
    Start start,
    Column evidence,
    HeldOut heldOut) {
  /** Prepares the points and the photos. */
  public static Plan of(Capture capture, TrainingSettings settings, Progress progress) {
    capture.requirePhotosAndPoints();
    TrainingFrame frame = TrainingFrame.of(capture);
    Start start = Start.of(capture, frame, settings, progress);
    SplatLayer seed = start.splats();
    return new Plan(
        capture.views(),
        capture.points().origin(),
        frame,
        start,
        Column.of(
            ScalarType.FLOAT32,
            seed.count(),
            settings.needsPriors() ? Priors.of(seed.table())::evidence : _ -> 0.5),
        HeldOut.NONE);
  }

  public TrainingSettings settings() {
    return start.settings();
  }

  /** The same, with photos that are only scored. */
  Plan holdingOut(Capture others) {
    return new Plan(
        views, origin, frame, start, evidence, HeldOut.of(others, settings().maxSize()));
  }

  /**
   * The same with another length, after some steps are done. Photos that are at their full size
   * stay so.
   */
  Plan lasting(int steps, int done) {
    TrainingSettings next = Settings.with(settings(), "steps", steps);
    next = schedule().isCoarse(done + 1) ? next : Settings.with(next, "coarse until", 0.0);
    return steps == settings().steps()
        ? this
        : new Plan(
            views,
            origin,
            frame,
            new Start(start.cameras(), start.photos(), start.splats(), start.depths(), next),
            evidence,
            heldOut);
  }

  /** The way from the training frame back to the capture, once the poses have come to these. */
  Similarity toCapture(List<Pose> poses) {
    return frame.toCapture(
        views,
        IntStream.range(0, poses.size())
            .mapToObj(view -> start.cameras().get(view).withPose(poses.get(view)))
            .toList());
  }

  Schedule schedule() {
    return new Schedule(settings(), views.count(), frame.spread());
  }

  Layout layout() {
    return new Layout(schedule().shDegree(settings().steps()), true);
  }

  /** What the host knows of each splat at the start. */
  Table traits() {
    Table seed = start.splats().table();
    Table traits = Table.ofRows(seed.rows()).with(DensityControl.EVIDENCE, evidence);
    for (String name : Seed.KEPT) {
      traits = seed.has(name) ? traits.with(name, seed.column(name)) : traits;
    }
    return traits.asWorking(traits.columns().keySet());
  }

  /** Writes the state before the first step into a new session. */
  void upload(Session session, Layout layout) {
    SplatLayer seed = start.splats();

    Transfer.upload(seed, session);
    for (int view = 0; view < views.count(); view++) {
      session.writePose(view, Transfer.floats(start.cameras().get(view).pose()));
    }
    // As in InstantSplat, a point that the network doubts moves faster: 1 + 99 (1 -
    // sigmoid(confidence)).
    Column confidence = seed.table().columns().get(Capture.CONFIDENCE);
    fill(
        session,
        layout.positionRate(),
        row ->
            confidence == null
                    || !settings().optimiser().rateByConfidence()
                    || !(confidence.get(row) >= 1)
                ? 1
                : 1 + 99 / (1 + StrictMath.exp(confidence.get(row))));
    fill(session, layout.noise(), row -> settings().filter().noiseFor(evidence.get(row)));
    for (int axis = 0; axis < 3; axis++) {
      fill(session, layout.covariance(axis, axis), _ -> Schedule.NOISE);
    }
  }

  private static void fill(Session session, int plane, IntToDoubleFunction value) {
    session.write(plane, Column.of(ScalarType.FLOAT32, session.count(), value).toFloats());
  }
}
