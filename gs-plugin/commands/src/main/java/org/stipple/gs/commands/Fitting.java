package org.stipple.gs.commands;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.stipple.cli.Terminal;
import org.stipple.formats.Note;
import org.stipple.formats.Writers;
import org.stipple.formats.project.Project;
import org.stipple.gs.training.Backends;
import org.stipple.gs.training.Curves;
import org.stipple.gs.training.DeviceFailure;
import org.stipple.gs.training.Fit;
import org.stipple.gs.training.PhotoFit;
import org.stipple.gs.training.TrainingEvent;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/** A fit on the command line, from what it says as it starts to the file that it writes. */
final class Fitting {
  private final FitTask task;
  private final Path output;
  private final Terminal terminal;
  private Curves curves;
  private int reached;

  Fitting(FitTask task, Path output, Terminal terminal) {
    this.task = task;
    this.output = output;
    this.terminal = terminal;
    curves = task.curves();
  }

  /** It ends at the first report from {@code stopAt} on, if the run has not by then. */
  Fit run(BackendOption where, int checkpointSeconds, int stopAt) {
    try (Checkpoints checkpoints = new Checkpoints(task, output, checkpointSeconds, terminal)) {
      try {
        Fit fit = train(where, checkpoints, stopAt);
        checkpoints.stopIfTold(fit, curves);
        terminal.say(write(fit, output));
        checkpoints.discard();
        report(fit.photos(), terminal);
        terminal.say(fit.warnings());
        terminal.print(
            "%s: %,d splats after %,d steps in %.1f s",
            output, fit.splats().count(), fit.steps(), fit.trainingSeconds());
        return fit;
      } catch (StippleException e) {

        // Nothing can be said for sure once the checkpoints are closed and the program ends.
        if (checkpoints.isTold()) {
          terminal.say("stipple: " + e.getMessage());
        }
        throw e;
      }
    }
  }

  private Fit train(BackendOption where, Checkpoints checkpoints, int stopAt) {
    Backends.Survey survey = where.survey();
    try {
      return task.work()
          .run(
              Project.isNamed(output),
              survey.best(),
              terminal.until(() -> checkpoints.isTold() || reached >= stopAt),
              event -> {
                curves = curves.with(event);
                switch (event) {
                  case TrainingEvent.Stepped stepped -> reached = stepped.step();
                  case TrainingEvent.Started started -> {
                    survey.whyNoGpu().ifPresent(terminal::say);
                    terminal.say(
                        String.format(
                            Locale.ROOT,
                            "Training %,d splats on %d photos of up to %dx%d, on %s.",
                            started.splats(),
                            started.views(),
                            started.width(),
                            started.height(),
                            Backends.label(started.device())));
                  }
                }
                checkpoints.hear(event, curves);
              });
    } catch (DeviceFailure failure) {
      if (!where.isAutomatic()) {
        throw new StippleException(
            failure.getMessage()
                + rescue(failure)
                + " With --backend auto, the CPU would take over.",
            failure);
      }
      terminal.say(
          String.format(
              Locale.ROOT,
              "%s The CPU goes on from step %,d.",
              failure.getMessage(),
              failure.goodSteps()));
      return failure.goOn();
    }
  }

  private List<Note> write(Fit fit, Path target) {
    return Project.isNamed(target)
        ? task.save(fit.paused(), curves, target)
        : Writers.write(
            fit.splats().mapped(task.scene().place(task.slot()).toWorld()), target, Progress.NONE);
  }

  /** Writes the last good state beside the output, under a new name, and says where. */
  private String rescue(DeviceFailure failure) {
    if (failure.goodSteps() == 0) {
      return "";
    }
    Path beside = Checkpoints.beside(output, "-step-" + failure.goodSteps());
    var _ = write(failure.goodFit(), beside);
    return " The last good state, for --resume, is in " + beside + ".";
  }

  private static void report(List<PhotoFit> photos, Terminal terminal) {
    int width = photos.stream().mapToInt(photo -> photo.name().length()).reduce(5, Math::max);
    String name = "%-" + width + "s";
    terminal.print(name + "  PSNR, dB  turn, degrees  shift, %%  focal, %%  overlap, %%", "photo");
    for (PhotoFit photo : photos) {
      terminal.print(
          name + "  %8.2f  %13.2f  %8.2f  %+8.2f  %10.0f",
          photo.name(),
          photo.psnr(),
          photo.turn(),
          100 * photo.shift(),
          100 * (photo.zoom() - 1),
          100 * photo.overlap());
    }
    List<Note> warnings = PhotoFit.warnings(photos);
    terminal.say(warnings);
    if (!warnings.isEmpty()) {
      terminal.say("To train without a photo, give its name to 'stipple fit --leave-out'.");
    }
  }
}
