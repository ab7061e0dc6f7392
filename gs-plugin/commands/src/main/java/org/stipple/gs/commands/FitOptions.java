package org.stipple.gs.commands;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.stipple.cli.SettingsOptions;
import org.stipple.gs.training.Recipe;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.scene.Settings;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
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

  /**
   * A run's settings, with the steps that were asked for. Its recipe is taken to be the one that
   * they are most like.
   */
  TrainingSettings resumed(TrainingSettings saved, int views) {
    Recipe likest =
        Collections.min(
            List.of(Recipe.values()),
            Comparator.comparingInt(one -> differences(one.settings(views), saved).size()));
    boolean named = spec.commandLine().getParseResult().hasMatchedOption("--recipe");
    TrainingSettings asked = SettingsOptions.apply(spec, saved);
    List<String> changed =
        named && recipe != likest && !differences(settings(views), saved).isEmpty()
            ? List.of("recipe")
            : saved.optimiser().coarseUntil() > 0
                    && asked.optimiser().coarseUntil() != saved.optimiser().coarseUntil()
                ? List.of("coarse until")
                : differences(asked, saved);
    if (!changed.isEmpty()) {
      throw new ParameterException(
          spec.commandLine(),
          "With --resume only the steps can change, and not: " + String.join(", ", changed));
    }
    recipe = named ? recipe : likest;
    return asked;
  }

  /** Going on for longer changes the share of coarse steps by itself. */
  private static List<String> differences(TrainingSettings one, TrainingSettings other) {
    List<Settings.Field> others = Settings.fields(other);
    return Settings.fields(one).stream()
        .filter(field -> !others.contains(field))
        .map(Settings.Field::name)
        .filter(name -> !name.equals("steps") && !name.equals("coarse until"))
        .toList();
  }
}
