package org.stipple.gs.training;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Note;
import org.stipple.kernels.api.Device;
import org.stipple.kernels.api.DeviceException;
import org.stipple.scene.Camera;
import org.stipple.scene.Progress;

/** The loop of a fit. It outlasts a device that fails, by keeping a checkpoint on the host. */
final class Course {
  /** The share of the progress that goes to preparing. */
  static final double PREPARING = 0.05;

  /**
   * From the nanoseconds that a checkpoint took to those until the next: 2% of the time, and a
   * second at least.
   */
  static final LongUnaryOperator SPARINGLY = cost -> Math.max(1_000_000_000, 50 * cost);

  /** The host waits for the device only this often. */
  private static final int STEPS_PER_REPORT = 10;

  private final Plan plan;
  private final int steps;
  private final Progress progress;
  private final Consumer<TrainingEvent> listener;
  private final LongUnaryOperator checkpointInterval;
  private final List<Note> warnings = new ArrayList<>();
  private @Nullable Checkpoint good;
  private boolean keepsState;
  private long nextCheckpoint;
  private long nextScore = System.nanoTime();
  private int reached;
  private long trainingNanos;

  Course(
      Plan plan,
      Progress progress,
      Consumer<TrainingEvent> listener,
      LongUnaryOperator checkpointInterval) {
    this.plan = plan;
    this.progress = progress;
    this.listener = listener;
    this.checkpointInterval = checkpointInterval;
    steps = plan.settings().steps();
  }

  /** Makes its result one that can be resumed, and starts from a checkpoint if there is one. */
  Course keepingState(@Nullable Checkpoint from) {
    keepsState = true;
    good = from;
    return this;
  }

  Fit runOn(Device device) {
    try (Trainer trainer = new Trainer(plan, device, good)) {
      Camera largest =
          Collections.max(
              plan.start().cameras(),
              Comparator.comparingInt(camera -> camera.width() * camera.height()));
      listener.accept(
          new TrainingEvent.Started(
              device, trainer.count(), plan.views().count(), largest.width(), largest.height()));
      if (good == null) {
        progress.advance("Training", PREPARING);
      }
      double loss = train(trainer, device.canFail());

      trainer
          .memoryLimit()
          .ifPresent(
              limit ->
                  warnings.add(
                      Note.warning(
                          String.format(
                              Locale.ROOT,
                              "Densifying stopped at %,d splats, for which the GPU had room.",
                              limit))));
      return fit(trainer, loss, device);
    } catch (DeviceException e) {
      String when =
          reached == 0 ? "as it began" : String.format(Locale.ROOT, "after step %,d", reached);
      throw new DeviceFailure(
          "Training on " + Backends.label(device) + " stopped " + when + ". " + e.getMessage(),
          e,
          this);
    }
  }

  int goodSteps() {
    return good == null ? 0 : good.steps();
  }

  Fit goodFit() {
    try (Trainer trainer = new Trainer(plan, Backends.cpu(), good)) {
      return fit(trainer, Double.NaN, Backends.cpu());
    }
  }

  Fit goOn(DeviceFailure failure) {
    warnings.add(
        Note.warning(
            String.format(
                Locale.ROOT,
                "%s The CPU went on from step %,d.",
                failure.getMessage(),
                goodSteps())));
    return runOn(Backends.cpu());
  }

  private Fit fit(Trainer trainer, double loss, Device device) {
    Trainer.Result result = trainer.result(keepsState || trainer.steps() < steps);
    return new Fit(
        result.splats(),
        trainer.steps(),
        loss,
        trainingNanos / 1e9,
        result.photos(),
        device,
        List.copyOf(warnings),
        result.run());
  }

  /** Scoring takes at most a twentieth of the time. */
  private OptionalDouble scoreIfDue(Trainer trainer) {
    long start = System.nanoTime();
    if (plan.heldOut().isEmpty() || (start - nextScore < 0 && goesOn(trainer))) {
      return OptionalDouble.empty();
    }
    OptionalDouble mean = trainer.heldOut().values().stream().mapToDouble(psnr -> psnr).average();
    nextScore = start + 20 * (System.nanoTime() - start);
    return mean;
  }

  /** Returns the mean loss of the last few steps. */
  private double train(Trainer trainer, boolean checkpoints) {
    long start = System.nanoTime();
    nextCheckpoint = start + checkpointInterval.applyAsLong(0);
    try {
      while (true) {
        do {
          trainer.step();
        } while (trainer.steps() % STEPS_PER_REPORT != 0 && goesOn(trainer));
        double loss = trainer.takeLoss();
        reached = trainer.steps();
        progress
            .part(PREPARING, 1)
            .report(
                String.format(
                    Locale.ROOT,
                    "Step %,d of %,d, loss %.4f, %,d splats",
                    reached,
                    steps,
                    loss,
                    trainer.count()),
                (double) reached / steps);
        listener.accept(
            new TrainingEvent.Stepped(
                reached,
                loss,
                trainer.count(),
                scoreIfDue(trainer),
                trainer::preview,
                trainer::pause));
        if (!goesOn(trainer)) {
          return loss;
        }
        if (checkpoints) {
          keepIfDue(trainer);
        }
      }
    } finally {
      trainingNanos += System.nanoTime() - start;
    }
  }

  private boolean goesOn(Trainer trainer) {
    return trainer.steps() < steps && !progress.isCancelled();
  }

  /** The heap must hold the old checkpoint and the new one, and still have room to work. */
  private void keepIfDue(Trainer trainer) {
    long start = System.nanoTime();
    if (start - nextCheckpoint >= 0
        && trainer.checkpointBytes() < Runtime.getRuntime().maxMemory() / 5) {
      good = trainer.checkpoint();
      long end = System.nanoTime();
      nextCheckpoint = end + checkpointInterval.applyAsLong(end - start);
    }
  }
}
