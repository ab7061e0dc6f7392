package org.stipple.gs.training;

import java.util.List;
import java.util.function.Consumer;
import org.stipple.formats.Note;
import org.stipple.gs.capture.Capture;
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
 */
public record Fit(
    SplatLayer splats,
    int steps,
    double loss,
    double trainingSeconds,
    List<PhotoFit> photos,
    Device device,
    List<Note> warnings) {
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
}
