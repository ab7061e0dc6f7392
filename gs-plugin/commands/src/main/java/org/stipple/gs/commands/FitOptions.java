package org.stipple.gs.commands;

import java.nio.file.Path;
import java.util.Locale;
import org.stipple.cli.SettingsOptions;
import org.stipple.cli.Terminal;
import org.stipple.formats.Formats;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.training.Backends;
import org.stipple.gs.training.Fit;
import org.stipple.gs.training.Recipe;
import org.stipple.gs.training.TrainingEvent;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.kernels.api.Backend;
import org.stipple.scene.Progress;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of every command that trains, and the fit that they describe. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class FitOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--recipe",
      paramLabel = "NAME",
      description =
          "One of ${COMPLETION-CANDIDATES}. The options below change it; the defaults shown are those of 'default'.")
  Recipe recipe = Recipe.DEFAULT;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "auto, cpu or cuda. Default: auto.")
  String backend = Backends.AUTO;

  static void describe(CommandSpec command) {
    SettingsOptions.add(command, Recipe.DEFAULT.settings(), _ -> true);
  }

  TrainingSettings settings() {
    return SettingsOptions.apply(spec, recipe.settings());
  }

  Backend backend() {
    if (!backend.equals(Backends.AUTO) && !Backends.NAMES.contains(backend)) {
      throw new ParameterException(
          spec.commandLine(), "--backend must be auto, cpu or cuda, not " + backend);
    }
    return Backends.named(backend);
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
    terminal.print(
        "%s: %,d splats after %,d steps in %.1f s",
        output, fit.splats().count(), fit.steps(), fit.trainingSeconds());
    return fit;
  }
}
