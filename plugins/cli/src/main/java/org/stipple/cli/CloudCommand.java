package org.stipple.cli;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.stipple.formats.OutputFile;
import org.stipple.formats.Writers;
import org.stipple.scene.PointLayer;
import org.stipple.scene.StippleException;
import org.stipple.scene.mesh.MeshLayer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * A command that reads one layer of points or splats, changes it as the editor would, and writes
 * it.
 */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class CloudCommand<S extends Record> implements Subcommand {
  @Spec CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "IN",
      description = "Points or splats, or a capture or a mesh for its points.")
  Path source;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT",
      description = "The result, with every column.")
  Path output;

  @Mixin InputOptions reading = new InputOptions();

  private final S defaults;

  CloudCommand(S defaults) {
    this.defaults = defaults;
  }

  abstract PointLayer change(PointLayer layer, S settings, Terminal terminal);

  /** Throws a {@link ParameterException} for settings that make no sense together. */
  void check(S settings) {}

  @Override
  public void describe(CommandSpec command) {
    SettingsOptions.add(command, defaults, _ -> true);
  }

  @Override
  public void run(Terminal terminal) {
    S settings = SettingsOptions.apply(spec, defaults);
    check(settings);
    PointLayer layer = read(source, terminal);
    Writers.checkWritable(layer.getClass(), output);
    if (layer.count() == 0) {
      throw new StippleException(source, "it has no points");
    }
    PointLayer result = change(layer, settings, terminal);
    terminal.say(Writers.write(result, output, terminal));
    terminal.print("%s: %,d of %,d %s", output, result.count(), layer.count(), layer.kind());
  }

  final PointLayer read(Path file, Terminal terminal) {
    OutputFile.checkApart(output, Stream.of(file));
    return reading.read(file, terminal).content().stream()
        .flatMap(
            layer ->
                layer instanceof MeshLayer mesh
                    ? Stream.of(mesh.vertices())
                    : layer instanceof PointLayer points
                        ? Stream.of(points)
                        : Stream.<PointLayer>empty())
        .findFirst()
        .orElseThrow(() -> new StippleException(file, "it has no points"));
  }
}
