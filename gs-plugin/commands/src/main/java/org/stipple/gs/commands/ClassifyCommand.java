package org.stipple.gs.commands;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stipple.cli.SettingsOptions;
import org.stipple.cli.Subcommand;
import org.stipple.cli.Terminal;
import org.stipple.formats.OutputFile;
import org.stipple.formats.Writers;
import org.stipple.gs.bayes.BayesSettings;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.bayes.PointClass;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.scene.PointCloud;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stipple classify}. */
@Command(
    name = "classify",
    description =
        "Write a capture's points with their BA-GS class (0..3 = A..D), posterior, density and gradient.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ClassifyCommand implements Subcommand {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "CAPTURE", description = "A capture, or a point cloud with no photos.")
  Path source;

  @Mixin PhotosOption photos;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT.ply",
      description = "The points.")
  Path output;

  @Override
  public void describe(CommandSpec command) {
    SettingsOptions.add(
        command, BayesSettings.DEFAULT, Set.of("radius", "footprints", "mean gradient")::contains);
  }

  @Override
  public void run(Terminal terminal) {
    BayesSettings settings = SettingsOptions.apply(spec, BayesSettings.DEFAULT);
    Writers.checkWritable(PointCloud.class, output);
    boolean bare = Files.isRegularFile(source) && !CaptureReader.isCapture(source);
    Capture capture =
        bare
            ? Inputs.cloud(source, terminal)
            : Inputs.capture(source, photos.folder, null, terminal);
    OutputFile.checkApart(output, bare ? Stream.of(source) : CaptureReader.files(source).stream());
    PointCloud points = Classifier.classify(capture, settings, terminal.part(0, 0.9));
    terminal.say(Writers.write(points, output, terminal.part(0.9, 1)));
    for (PointClass kind : PointClass.values()) {
      long count =
          IntStream.range(0, points.count()).filter(kind.members(points.table(), 0)).count();
      terminal.print("%-20s %,11d %5.1f%%", kind.label(), count, 100.0 * count / points.count());
    }
  }
}
