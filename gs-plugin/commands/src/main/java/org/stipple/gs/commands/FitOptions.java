package org.stipple.gs.commands;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.stipple.cli.SettingsOptions;
import org.stipple.cli.Terminal;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.training.Fit;
import org.stipple.gs.training.PhotoFit;
import org.stipple.gs.training.Recipe;
import org.stipple.gs.training.TrainingEvent;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.kernels.api.Backend;
import org.stipple.scene.Progress;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that trains, and the fit that they describe. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class FitOptions {
  /** The help shows the defaults for this many photos. */
  static final int USUAL_VIEWS = 12;

  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--recipe",
      paramLabel = "NAME",
      description =
          "One of ${COMPLETION-CANDIDATES}. The options below change it; the defaults shown are those of 'default' for 12 photos.")
  Recipe recipe = Recipe.DEFAULT;

  static void describe(CommandSpec command) {
    SettingsOptions.add(command, Recipe.DEFAULT.settings(USUAL_VIEWS), _ -> true);
  }

  /** Finds a wrong value before any file is read. */
  void check() {
    var _ = settings(USUAL_VIEWS);
  }

  TrainingSettings settings(int views) {
    return SettingsOptions.apply(spec, recipe.settings(views));
  }

  /** Fits, writes the splats and says so. */
  static Fit fit(
      Capture capture, TrainingSettings settings, Backend backend, Path output, Terminal terminal) {
    Fit fit =
        Fit.run(
            capture,
            settings,
            backend,
            terminal,
            event -> {
              if (event instanceof TrainingEvent.Started started) {
                terminal.say(
                    String.format(
                        Locale.ROOT,
                        "Training %,d splats on %d photos of up to %dx%d, on the %s (%s).",
                        started.splats(),
                        started.views(),
                        started.width(),
                        started.height(),
                        backend.name(),
                        backend.description()));
              }
            });
    terminal.say(Formats.write(fit.splats(), output, Progress.NONE));
    report(fit.photos(), terminal);
    terminal.print(
        "%s: %,d splats after %,d steps in %.1f s",
        output, fit.splats().count(), fit.steps(), fit.trainingSeconds());
    return fit;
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
