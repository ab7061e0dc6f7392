package org.stipple.gs.commands;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.cli.Subcommand;
import org.stipple.cli.Terminal;
import org.stipple.formats.Json;
import org.stipple.formats.Note;
import org.stipple.formats.OutputFile;
import org.stipple.formats.Writers;
import org.stipple.formats.project.Project;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.View;
import org.stipple.gs.capture.Views;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.training.Fit;
import org.stipple.gs.training.PhotoFit;
import org.stipple.gs.training.Run;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.scene.StippleException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code stipple fit}. */
@Command(
    name = "fit",
    description = "Fit Gaussian splats to a capture, in its own world frame and units.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class FitCommand implements Subcommand {
  /** What {@code --report} writes. {@code seconds} is the whole process's. */
  public record Report(
      String backend,
      String device,
      String recipe,
      int steps,
      int splats,
      int views,
      double loss,
      double seconds,
      double trainingSeconds,
      List<PhotoFit> photos,
      List<String> warnings,
      TrainingSettings settings) {}

  @Parameters(
      arity = "0..1",
      paramLabel = "CAPTURE",
      description =
          "A folder from InstantSplat's MASt3R step, VGGT or COLMAP, or a project. --resume needs none.")
  @Nullable Path source;

  @Mixin PhotosOption photos;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT",
      description =
          "The splats as a .ply, a .sog or another of their formats, or the whole state as a .stipple.")
  Path output;

  @Option(
      names = "--report",
      paramLabel = "FILE.json",
      description = "Also write what was run, and how long it took.")
  @Nullable Path report;

  @Option(
      names = "--train-views",
      paramLabel = "N",
      converter = Inputs.ViewCount.class,
      description = "Train on N evenly spaced photos, and only on the points that they gave.")
  @Nullable Integer trainViews;

  @Option(
      names = "--leave-out",
      paramLabel = "PHOTO",
      description = "Train without this photo. May be repeated.")
  List<String> leftOut = new ArrayList<>();

  @Option(
      names = "--resume",
      paramLabel = "PROJECT",
      description = "Go on with a project's or a checkpoint's run. --steps is then the new total.")
  @Nullable Path resume;

  @Option(
      names = "--checkpoint-every",
      paramLabel = "SECONDS",
      description = "How often the state is saved beside OUT, at most. Default: ${DEFAULT-VALUE}.")
  int checkpointSeconds = Checkpoints.SECONDS;

  @Option(
      names = "--stop-at",
      paramLabel = "STEP",
      description = "Pause the run at this step, a multiple of 10, and write OUT.")
  @Nullable Integer stopAt;

  @Mixin FitOptions options;
  @Mixin BackendOption where;

  @Override
  public void describe(CommandSpec command) {
    FitOptions.describe(command);
  }

  @Override
  public void run(Terminal terminal) {
    options.check();
    if (checkpointSeconds < 1 || (stopAt != null && (stopAt < 1 || stopAt % 10 != 0))) {
      throw new ParameterException(
          options.spec.commandLine(),
          "--checkpoint-every must be at least 1, and --stop-at a multiple of 10.");
    }
    if (source == null && resume == null) {
      throw new ParameterException(options.spec.commandLine(), "Give a CAPTURE, or --resume.");
    }
    var _ = where.device();
    if (Project.isNamed(output)) {
      OutputFile.check(output);
    } else {
      Writers.checkWritable(SplatLayer.class, output);
    }
    List<Path> inputs =
        source == null || source.equals(resume) ? List.of() : CaptureReader.files(source);
    OutputFile.checkApart(output, inputs.stream());
    if (report != null) {
      OutputFile.check(report);
      OutputFile.checkApart(
          report,
          Stream.concat(Stream.of(output, resume).filter(Objects::nonNull), inputs.stream()));
    }
    FitTask task =
        resume != null
            ? FitTask.resuming(resume, this::resumed, terminal)
            : fresh(Objects.requireNonNull(source), terminal);
    TrainingSettings settings = task.settings();
    Fit fit =
        new Fitting(task, output, terminal)
            .run(where, checkpointSeconds, Objects.requireNonNullElse(stopAt, Integer.MAX_VALUE));
    if (report != null) {
      double seconds = ManagementFactory.getRuntimeMXBean().getUptime() / 1e3;
      Json.write(
          new Report(
              fit.device().backend(),
              fit.device().description(),
              options.recipe.toString(),
              fit.steps(),
              fit.splats().count(),
              task.views(),
              fit.loss(),
              seconds,
              fit.trainingSeconds(),
              fit.photos(),
              Stream.concat(fit.warnings().stream(), PhotoFit.warnings(fit.photos()).stream())
                  .map(Note::text)
                  .toList(),
              settings),
          report);
    }
  }

  private FitTask fresh(Path folder, Terminal terminal) {
    Capture capture =
        Inputs.capture(folder, photos.folder, trainViews, terminal).without(Set.copyOf(leftOut));
    return FitTask.of(capture, options.settings(capture.views().count()));
  }

  /**
   * The command that began a run may be repeated, but nothing of the run changed except its length.
   */
  private TrainingSettings resumed(Run run) {
    if (stopAt != null && stopAt <= run.steps()) {
      throw new ParameterException(
          options.spec.commandLine(),
          "--stop-at must be after step " + run.steps() + ", which the run has reached.");
    }
    Views views = run.plan().views();
    List<String> names = views.list().stream().map(View::name).toList();
    if (source != null
        && !CaptureReader.views(source, photos.folder, new ArrayList<>()).list().stream()
            .map(View::name)
            .toList()
            .containsAll(names)) {
      throw new StippleException(
          source,
          "it lacks photos that the run in " + resume + " began with; --resume needs no capture");
    }
    if ((trainViews != null && trainViews < names.size())
        || !Collections.disjoint(names, leftOut)) {
      throw new ParameterException(
          options.spec.commandLine(), "A run keeps the photos that it began with.");
    }
    return options.resumed(run.plan().settings(), views.count());
  }
}
