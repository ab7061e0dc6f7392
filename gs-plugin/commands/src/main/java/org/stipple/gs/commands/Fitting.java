package org.stipple.gs.commands;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.stipple.cli.Terminal;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.training.Backends;
import org.stipple.gs.training.DeviceFailure;
import org.stipple.gs.training.Fit;
import org.stipple.gs.training.PhotoFit;
import org.stipple.gs.training.TrainingEvent;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/** A fit on the command line, from what it says as it starts to the file that it writes. */
final class Fitting {
  private Fitting() {}

  static Fit run(
      Capture capture,
      TrainingSettings settings,
      BackendOption where,
      Path output,
      Terminal terminal) {
    Backends.Survey survey = where.survey();
    Fit fit;
    try {
      fit =
          Fit.run(
              capture,
              settings,
              survey.best(),
              terminal,
              event -> {
                if (event instanceof TrainingEvent.Started started) {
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
              });
    } catch (DeviceFailure failure) {
      if (!where.isAutomatic()) {
        throw new StippleException(
            failure.getMessage()
                + rescue(failure, output)
                + " With --backend auto, the CPU would take over.",
            failure);
      }
      terminal.say(
          String.format(
              Locale.ROOT,
              "%s The CPU goes on from step %,d.",
              failure.getMessage(),
              failure.goodSteps()));
      fit = failure.goOn();
    }
    terminal.say(Formats.write(fit.splats(), output, Progress.NONE));
    report(fit.photos(), terminal);
    terminal.say(fit.warnings());
    terminal.print(
        "%s: %,d splats after %,d steps in %.1f s",
        output, fit.splats().count(), fit.steps(), fit.trainingSeconds());
    return fit;
  }

  /** Writes the last good splats beside the output, under a new name, and says where. */
  private static String rescue(DeviceFailure failure, Path output) {
    if (failure.goodSteps() == 0) {
      return "";
    }
    String name = output.getFileName().toString();
    int dot = name.lastIndexOf('.');
    Path beside =
        Stream.iterate(1, n -> n + 1)
            .map(
                n ->
                    output.resolveSibling(
                        name.substring(0, dot)
                            + "-step-"
                            + failure.goodSteps()
                            + (n == 1 ? "" : "-" + n)
                            + name.substring(dot)))
            .filter(path -> !Files.exists(path))
            .findFirst()
            .orElseThrow();
    var _ = Formats.write(failure.goodFit().splats(), beside, Progress.NONE);
    return " The last good splats are in " + beside + ".";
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
