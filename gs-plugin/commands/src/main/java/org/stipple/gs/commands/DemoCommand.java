package org.stipple.gs.commands;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stipple.cli.Editor;
import org.stipple.cli.SettingsOptions;
import org.stipple.cli.Subcommand;
import org.stipple.cli.Terminal;
import org.stipple.formats.OutputFile;
import org.stipple.formats.Writers;
import org.stipple.gs.capture.DemoCapture;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.training.Recipe;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.scene.Settings;
import org.stipple.scene.StippleException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code stipple demo}. */
@Command(
    name = "demo",
    description = "Generate a small scene in MASt3R's layout, fit it, and open the results.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class DemoCommand implements Subcommand {
  /** A third of the recipe's steps: somebody is waiting for a first look. */
  private static final TrainingSettings SETTINGS =
      Settings.with(Recipe.DEFAULT.settings(DemoCapture.VIEWS), "steps", 300);

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Gets capture/ and splats.ply. Default: a new folder named stipple-demo.")
  @Nullable Path output;

  @Option(names = "--no-window", description = "Do not open the editor.")
  boolean noWindow;

  @Mixin BackendOption where;

  @Spec CommandSpec spec;

  @Override
  public void describe(CommandSpec command) {
    SettingsOptions.add(command, SETTINGS, "steps"::equals);
  }

  @Override
  public void run(Terminal terminal) {
    TrainingSettings settings = SettingsOptions.apply(spec, SETTINGS);
    var _ = where.device();
    Path folder = output != null ? output : OutputFile.unused(Path.of(""), "stipple-demo", "");
    Path source = folder.resolve("capture");
    Path splats = folder.resolve("splats.ply");
    Writers.checkWritable(SplatLayer.class, splats);
    if (Files.exists(splats) && !DemoCapture.isAt(source)) {
      throw new StippleException(
          splats, "is there already, and is not the demo's; choose another folder");
    }
    DemoCapture.write(source, DemoCapture.WIDTH, terminal);
    terminal.print("%s: a capture in MASt3R's layout", source);
    new Fitting(FitTask.of(Inputs.capture(source, terminal), settings), splats, terminal)
        .run(where, Checkpoints.SECONDS, Integer.MAX_VALUE);
    if (!noWindow && Editor.hasDisplay()) {
      Editor.open(List.of(source, splats));
    } else if (!noWindow) {
      terminal.say("There is no display, so the editor was not opened.");
    }
  }
}
