package org.stipple.gs.training;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Note;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.Views;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.kernels.api.Device;
import org.stipple.scene.Progress;

/**
 * A finished or stopped fit.
 *
 * @param steps how many were done, which is fewer than were asked for if the user stopped it
 * @param loss the mean over the last few steps
 * @param device where it ended
 * @param warnings what a device's failure, or its lack of memory, did to it
 * @param run what is needed to go on, if that was asked for or it was stopped
 */
public record Fit(
    SplatLayer splats,
    int steps,
    double loss,
    double trainingSeconds,
    List<PhotoFit> photos,
    Device device,
    List<Note> warnings,
    @Nullable Run run) {
  /**
   * Trains until the steps are done or the user stops it. Stopping before the first step throws
   * {@link CancellationException}, as there is nothing to keep.
   *
   * @throws DeviceFailure if the device runs out of memory or is lost
   */
  public static Fit run(
      Capture capture,
      TrainingSettings settings,
      Device device,
      Progress progress,
      Consumer<TrainingEvent> listener) {
    return new Course(
            Plan.of(capture, settings, progress.part(0, Course.PREPARING)),
            progress,
            listener,
            Course.SPARINGLY)
        .runOn(device);
  }

  /**
   * The same, for a fit that can be edited and {@link #resume}d. Its splats have the optimiser's
   * state, and their points' classes, as working columns.
   *
   * @param heldOut photos in the capture's frame that are only scored
   */
  public static Fit resumable(
      Capture capture,
      Views heldOut,
      TrainingSettings settings,
      Device device,
      Progress progress,
      Consumer<TrainingEvent> listener) {
    Plan plan =
        Plan.of(capture, settings, progress.part(0, Course.PREPARING))
            .holdingOut(new Capture(heldOut, capture.points()));
    return new Course(plan, progress, listener, Course.SPARINGLY).keepingState(null).runOn(device);
  }

  /**
   * Goes on with such splats, however they have been edited, until the run has had so many steps in
   * all.
   */
  public static Fit resume(
      SplatLayer splats,
      Run run,
      int steps,
      Device device,
      Progress progress,
      Consumer<TrainingEvent> listener) {
    if (steps <= run.steps()) {
      throw new IllegalArgumentException(
          run.steps() + " steps are done, and " + steps + " asked for");
    }
    Plan plan = run.plan().lasting(steps, run.steps());
    return new Course(plan, progress, listener, Course.SPARINGLY)
        .keepingState(StateColumns.checkpoint(splats, run, plan.layout()))
        .runOn(device);
  }

  /** It must have its run. */
  public Paused paused() {
    return new Paused(splats, Objects.requireNonNull(run));
  }
}
