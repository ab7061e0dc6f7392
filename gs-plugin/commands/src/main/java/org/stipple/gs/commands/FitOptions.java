package org.stipple.gs.commands;

import org.stipple.cli.SettingsOptions;
import org.stipple.gs.training.Recipe;
import org.stipple.gs.training.TrainingSettings;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that trains. */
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
}
