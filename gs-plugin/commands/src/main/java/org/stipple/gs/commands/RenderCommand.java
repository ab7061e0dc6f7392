package org.stipple.gs.commands;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stipple.cli.Subcommand;
import org.stipple.cli.Terminal;
import org.stipple.formats.Note;
import org.stipple.formats.OutputFile;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.scene.Camera;
import org.stipple.scene.Layer;
import org.stipple.scene.Services;
import org.stipple.scene.StillRenderer;
import org.stipple.scene.StippleException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stipple render}. */
@Command(
    name = "render",
    description = "Draw files on black, as one of a capture's cameras sees them.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class RenderCommand implements Subcommand {
  @Spec CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "What to draw, in the capture's coordinates.")
  List<Path> paths;

  @Option(
      names = "--cameras",
      required = true,
      paramLabel = "CAPTURE",
      description = "The capture that has the camera.")
  Path cameras;

  @Option(
      names = "--view",
      required = true,
      paramLabel = "NAME",
      description = "The name of the camera's photo.")
  String view;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT.png",
      description = "The picture.")
  Path output;

  @Option(
      names = "--renderer",
      paramLabel = "NAME",
      description =
          "cpu, the trainer's rasteriser, or gl, the viewport's. Default: cpu for splats alone, else gl.")
  @Nullable String renderer;

  @Override
  public void run(Terminal terminal) {
    List<StillRenderer> all = Services.all(StillRenderer.class);
    List<StillRenderer> allowed =
        all.stream()
            .filter(one -> renderer == null || one.name().equals(renderer))
            .sorted(Comparator.comparing(StillRenderer::name))
            .toList();
    if (allowed.isEmpty()) {
      throw new ParameterException(
          spec.commandLine(),
          "--renderer must be "
              + all.stream().map(StillRenderer::name).collect(Collectors.joining(" or "))
              + ", not "
              + renderer);
    }
    Pictures.checkWritable(output);
    List<Note> notes = new ArrayList<>();
    Camera camera = CaptureReader.camera(cameras, view, notes);
    OutputFile.checkApart(output, CaptureReader.files(cameras).stream());
    terminal.say(notes);
    List<Layer> layers = new ArrayList<>();
    for (Path path : paths) {
      for (Layer layer : Inputs.layers(path, terminal)) {
        allowed = allowed.stream().filter(one -> one.draws(layer)).toList();
        if (allowed.isEmpty()) {
          throw new StippleException(
              path,
              "holds " + layer.kind() + ", which this renderer cannot draw; try --renderer gl");
        }
        layers.add(layer);
      }
    }
    Pictures.write(allowed.getFirst().render(layers, camera), output);
  }
}
