package org.stipple.gs.commands;

import org.stipple.cli.SettingsOptions;
import org.stipple.gs.training.Recipe;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.scene.Settings;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A recipe with changes, written as for {@code stipple fit}: {@code ba-gs --no-kalman}. */
@Command(name = "stipple experiment")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Variant {
  @Parameters(paramLabel = "RECIPE")
  Recipe recipe;

  @Spec CommandSpec spec;

  private final String text;

  private Variant(String text) {
    this.text = text;
  }

  static Variant parse(String text) {
    String[] words = text.strip().split("\\s+");
    Variant variant = new Variant(String.join(" ", words));
    CommandLine line =
        new CommandLine(variant).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    describe(line.getCommandSpec());
    line.parseArgs(words);
    return variant;
  }

  /** Adds a flag for every setting but the seed. */
  static void describe(CommandSpec command) {
    SettingsOptions.add(
        command, Recipe.DEFAULT.settings(FitOptions.USUAL_VIEWS), name -> !name.equals("seed"));
  }

  /** The recipe, changed by the flags that all variants share, and then by its own. */
  TrainingSettings settings(CommandSpec shared, int views, long seed) {
    return Settings.with(
        SettingsOptions.apply(spec, SettingsOptions.apply(shared, recipe.settings(views))),
        "seed",
        seed);
  }

  @Override
  public String toString() {
    return text;
  }
}
