package org.stipple.gs.commands;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stipple.cli.Subcommand;
import org.stipple.cli.Terminal;
import org.stipple.formats.Note;
import org.stipple.gs.reconstruct.Installation;
import org.stipple.gs.reconstruct.Reconstruction;
import org.stipple.gs.reconstruct.Source;
import org.stipple.gs.reconstruct.Tool;
import org.stipple.gs.reconstruct.Toolbox;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stipple reconstruct}. */
@Command(
    name = "reconstruct",
    description =
        "Find cameras and points in bare photos or a video, with an installed tool: InstantSplat's MASt3R step, VGGT or COLMAP.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ReconstructCommand implements Subcommand {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "PHOTOS",
      arity = "1..*",
      description = "A folder of photos, the photos themselves, or a video.")
  List<Path> photos;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "CAPTURE",
      description = "A new or empty folder.")
  Path output;

  @Option(
      names = "--tool",
      paramLabel = "NAME",
      description =
          "mast3r, vggt or colmap. Default: the first of these that is installed and is likely to hold the photos in memory.")
  @Nullable Tool tool;

  @Option(
      names = "--frames",
      paramLabel = "N",
      description = "The most frames to take from a video. Default: ${DEFAULT-VALUE}.")
  int frames = Reconstruction.FRAMES;

  @Option(names = "--quiet", description = "Do not show the tool's log.")
  boolean quiet;

  @Override
  public void run(Terminal terminal) {
    if (frames < 2 || frames > Reconstruction.MOST_FRAMES) {
      throw new ParameterException(
          spec.commandLine(), "--frames must be from 2 to " + Reconstruction.MOST_FRAMES + ".");
    }
    Source source = Source.of(photos);
    int count = source.count(frames);
    Toolbox toolbox = Toolbox.current();
    Installation installation = tool == null ? toolbox.all(count).getFirst() : toolbox.find(tool);
    terminal.say(toolbox.caution(installation.tool(), count).map(Note::warning).stream().toList());
    Reconstruction.Result result =
        new Reconstruction(source, installation, frames, output)
            .run(quiet ? _ -> {} : line -> terminal.say("  | " + line), terminal);
    terminal.say(result.notes());
    terminal.print(
        "%s placed %d of %d photos, with %,d points, in %s",
        installation.tool().title(),
        result.placed(),
        result.placed() + result.unplaced().size(),
        result.points(),
        output);
  }
}
