package org.stipple.gs.commands;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stipple.cli.Subcommand;
import org.stipple.cli.Terminal;
import org.stipple.formats.Drafts;
import org.stipple.formats.FileErrors;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.DemoCapture;
import org.stipple.gs.splats.FlatSplats;
import org.stipple.gs.training.Backends;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.scene.Placed;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code stipple bench}. */
@Command(name = "bench", description = "Time Stipple on this machine, stage by stage.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class BenchCommand implements Subcommand {
  /** What can be timed. */
  enum Benchmark {
    CLASSIFY,
    STEP,
    SELECT,
    PROJECT,
    NEIGHBOURS,
    COMMANDS,
    /** Last, since it needs OpenGL. */
    DRAW
  }

  @Parameters(
      paramLabel = "NAME",
      description = "classify, step, select, draw, project, neighbours or commands. Default: all.")
  List<Benchmark> names = new ArrayList<>();

  @Option(
      names = "--capture",
      paramLabel = "CAPTURE",
      description = "What to time them on. Default: the demo's scene.")
  @Nullable Path source;

  @Option(
      names = "--points",
      paramLabel = "N",
      description =
          "First thin or multiply the capture's points to this many; or generate this many.")
  @Nullable Integer points;

  @Option(
      names = "--width",
      paramLabel = "PIXELS",
      description = "The width of the demo's photos. Default: ${DEFAULT-VALUE}.")
  int width = DemoCapture.WIDTH;

  @Option(
      names = "--draw",
      paramLabel = "PATH",
      description =
          "What to draw, from the capture's first camera if one is given. Default: a splat at each of the capture's points.")
  List<Path> drawn = new ArrayList<>();

  @Option(
      names = "--files",
      paramLabel = "DIR",
      description = "A new folder in which to keep the files that commands are timed on.")
  @Nullable Path files;

  @Mixin FitOptions options;
  @Mixin BackendOption where;

  private @Nullable Capture capture;

  @Override
  public void describe(CommandSpec command) {
    FitOptions.describe(command);
  }

  @Override
  public void run(Terminal terminal) {
    options.check();
    if ((points != null && points < 1) || width < 160 || width > 4000 || width % 160 != 0) {
      throw new ParameterException(
          options.spec.commandLine(),
          "--points must be at least 1, and --width a multiple of 160 up to 4000");
    }
    List<Benchmark> chosen = names.isEmpty() ? List.of(Benchmark.values()) : names;
    int million = Objects.requireNonNullElse(points, 1_000_000);
    for (Benchmark benchmark : chosen) {
      switch (benchmark) {
        case CLASSIFY -> BayesBench.run(capture(terminal), settings(terminal).bayes(), terminal);
        case STEP ->
            StepBench.run(
                capture(terminal),
                settings(terminal),
                String.valueOf(options.recipe),
                where.device(),
                terminal);
        case SELECT -> SelectBench.run(capture(terminal), terminal);
        case DRAW -> draw(terminal);
        case PROJECT ->
            ProjectBench.run(
                chosen.size() > 1
                    ? capture(terminal).points().count()
                    : Objects.requireNonNullElse(points, ProjectBench.USUAL_SPLATS),
                terminal);
        case NEIGHBOURS -> BayesBench.neighbours(Landscape.cloud(million, 1), terminal);
        case COMMANDS -> CommandBench.run(million, files, terminal);
      }
    }
  }

  /** Read when a benchmark first needs it. */
  private Capture capture(Terminal terminal) {
    if (capture == null) {
      Capture given = Inputs.capture(source != null ? source : temporaryDemo(terminal), terminal);
      capture = points == null ? given : Crowd.of(given, points, terminal);
      terminal.print(
          "%s: %,d points, %d photos; %s",
          source != null ? source : "demo",
          capture.points().count(),
          capture.views().count(),
          Backends.label(where.device()));
    }
    return capture;
  }

  private TrainingSettings settings(Terminal terminal) {
    return options.settings(capture(terminal).views().count());
  }

  private void draw(Terminal terminal) {
    if (drawn.isEmpty()) {
      Placed splats = Placed.alone(FlatSplats.of(capture(terminal).points(), terminal));
      DrawBench.run(List.of(splats), capture(terminal).views().cameras(), terminal);
    } else {
      DrawBench.run(
          drawn.stream()
              .flatMap(path -> Inputs.layers(path, terminal).stream())
              .map(Placed::alone)
              .toList(),
          source == null ? List.of() : CaptureReader.cameras(source),
          terminal);
    }
  }

  private Path temporaryDemo(Terminal terminal) {
    return FileErrors.naming(
        Path.of(System.getProperty("java.io.tmpdir")),
        () -> {
          Path folder = Drafts.scratch().resolve("capture");
          DemoCapture.write(folder, width, terminal);
          return folder;
        });
  }
}
