package org.stipple.gs.training;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.kernels.api.Backend;
import org.stipple.scene.Camera;
import org.stipple.scene.Progress;

/**
 * A finished or stopped fit.
 *
 * @param steps how many were done, which is fewer than were asked for if the user stopped it
 * @param loss the mean over the last few steps
 */
public record Fit(
    SplatLayer splats, int steps, double loss, double trainingSeconds, List<PhotoFit> photos) {
  /** The host waits for the device only this often. */
  private static final int STEPS_PER_REPORT = 10;

  /** The share of the progress that goes to preparing. */
  private static final double PREPARING = 0.05;

  /**
   * Trains until the steps are done or the user stops it. Stopping before the first step throws
   * {@link CancellationException}, as there is nothing to keep.
   */
  public static Fit run(
      Capture capture,
      TrainingSettings settings,
      Backend backend,
      Progress progress,
      Consumer<TrainingEvent> listener) {
    try (Trainer trainer = new Trainer(capture, settings, backend, progress.part(0, PREPARING))) {
      Camera largest =
          Collections.max(
                  capture.views().cameras(),
                  Comparator.comparingInt(camera -> camera.width() * camera.height()))
              .limitedTo(settings.maxSize());
      listener.accept(
          new TrainingEvent.Started(
              trainer.count(), capture.views().count(), largest.width(), largest.height()));
      progress.advance("Training", PREPARING);
      long start = System.nanoTime();
      double loss;
      do {
        do {
          trainer.step();
        } while (trainer.steps() % STEPS_PER_REPORT != 0
            && trainer.steps() < settings.steps()
            && !progress.isCancelled());
        loss = trainer.takeLoss();
        progress
            .part(PREPARING, 1)
            .report(
                String.format(
                    Locale.ROOT,
                    "Step %,d of %,d, loss %.4f, %,d splats",
                    trainer.steps(),
                    settings.steps(),
                    loss,
                    trainer.count()),
                (double) trainer.steps() / settings.steps());
        listener.accept(
            new TrainingEvent.Stepped(trainer.steps(), loss, trainer.count(), trainer::splats));
      } while (trainer.steps() < settings.steps() && !progress.isCancelled());
      double seconds = (System.nanoTime() - start) / 1e9;
      Trainer.Result result = trainer.result();
      return new Fit(result.splats(), trainer.steps(), loss, seconds, result.photos());
    }
  }
}
