package org.stipple.gs.commands;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.cli.Subcommand;
import org.stipple.cli.Terminal;
import org.stipple.formats.Formats;
import org.stipple.formats.Json;
import org.stipple.formats.Note;
import org.stipple.formats.OutputFile;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.training.Fit;
import org.stipple.gs.training.PhotoFit;
import org.stipple.gs.training.TrainingSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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
      paramLabel = "CAPTURE",
      description = "A folder from InstantSplat's MASt3R step, VGGT or COLMAP.")
  Path source;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT.ply",
      description = "The splats.")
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

  @Mixin FitOptions options;
  @Mixin BackendOption where;

  @Override
  public void describe(CommandSpec command) {
    FitOptions.describe(command);
  }

  @Override
  public void run(Terminal terminal) {
    options.check();
    var _ = where.device();
    Formats.checkWritable(SplatLayer.class, output);
    OutputFile.checkApart(output, CaptureReader.files(source).stream());
    if (report != null) {
      OutputFile.check(report);
      OutputFile.checkApart(
          report, Stream.concat(Stream.of(output), CaptureReader.files(source).stream()));
    }
    Capture capture = Inputs.capture(source, trainViews, terminal).without(Set.copyOf(leftOut));
    TrainingSettings settings = options.settings(capture.views().count());
    Fit fit = Fitting.run(capture, settings, where, output, terminal);
    if (report != null) {
      double seconds = ManagementFactory.getRuntimeMXBean().getUptime() / 1e3;
      Json.write(
          new Report(
              fit.device().backend(),
              fit.device().description(),
              options.recipe.toString(),
              fit.steps(),
              fit.splats().count(),
              capture.views().count(),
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
}
