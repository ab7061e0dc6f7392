package org.stipple.gs.commands;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.cli.SettingsOptions;
import org.stipple.cli.Subcommand;
import org.stipple.cli.Terminal;
import org.stipple.formats.Note;
import org.stipple.formats.OutputFile;
import org.stipple.formats.film.Film;
import org.stipple.formats.film.Stills;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.scene.Camera;
import org.stipple.scene.Layer;
import org.stipple.scene.Placed;
import org.stipple.scene.Services;
import org.stipple.scene.StippleException;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Lighting;
import org.stipple.scene.view.Still;
import org.stipple.scene.view.StillRenderer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stipple render}. */
@Command(
    name = "render",
    description =
        "Draw files, as one of a capture's cameras sees them or as the editor opens them.")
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
      paramLabel = "CAPTURE",
      description = "The capture that has the camera.")
  @Nullable Path cameras;

  @Option(names = "--view", paramLabel = "NAME", description = "The name of the camera's photo.")
  @Nullable String view;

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

  @Option(
      names = "--width",
      paramLabel = "N",
      description = "Pixels across. Default: the view's, or 1920.")
  @Nullable Integer width;

  @Option(
      names = "--height",
      paramLabel = "N",
      description = "Pixels down. One of the two alone keeps the view's shape.")
  @Nullable Integer height;

  @Option(names = "--transparent", description = "Leave the background clear, and not black.")
  boolean transparent;

  @Option(
      names = "--depth",
      paramLabel = "FILE",
      description = "Also write each pixel's depth: floats in a .tif, or 16 bits in a .png.")
  @Nullable Path depth;

  @Override
  public void describe(CommandSpec command) {
    SettingsOptions.add(command, Lighting.DEFAULT, _ -> true);
  }

  @Override
  public void run(Terminal terminal) {
    checkUsage();
    Stills.check(output, transparent, Optional.ofNullable(depth));
    Optional<Camera> camera = camera(terminal);
    Subjects subjects =
        Subjects.read(
            paths, cameras == null ? List.of() : CaptureReader.cameras(cameras), spec, terminal);
    targets().forEach(subjects::checkApart);
    List<Layer> layers = subjects.setup().layers().stream().map(Placed::layer).toList();
    StillRenderer chosen =
        StillRenderer.first(
                one ->
                    isAllowed(one)
                        && (one.isComplete() || renderer != null || subjects.isPlain())
                        && (one.isComplete() || !layers.isEmpty())
                        && layers.stream().allMatch(one::draws))
            .orElseThrow(
                () ->
                    new StippleException(
                        paths.stream().map(Path::toString).collect(Collectors.joining(", "))
                            + ": holds "
                            + layers.stream()
                                .map(Layer::kind)
                                .distinct()
                                .collect(Collectors.joining(" and "))
                            + ", which this renderer cannot draw; try --renderer gl"));
    int usualWidth = camera.map(Camera::width).orElse(Film.DEFAULT.width());
    int usualHeight = camera.map(Camera::height).orElse(Film.DEFAULT.height());
    double scale =
        width != null
            ? (double) width / usualWidth
            : height != null ? (double) height / usualHeight : 1;
    int across = side(width, scale * usualWidth);
    int down = side(height, scale * usualHeight);
    Eye eye =
        camera
            .map(
                one ->
                    new Eye(
                        one.within(across, down),
                        100 * Framing.nearPlane(subjects.setup().layers(), one.pose().centre()),
                        false))
            .orElseGet(() -> subjects.opening().eye(across, down));
    try (StillRenderer.Studio studio = chosen.open(subjects.sized(across, down))) {
      terminal.say(
          Stills.write(studio, eye, output, transparent, Optional.ofNullable(depth), terminal));
    }
  }

  private void checkUsage() {
    if ((cameras == null) != (view == null)) {
      throw new ParameterException(
          spec.commandLine(), "Give both --cameras and --view, or neither.");
    }
    if (StillRenderer.first(this::isAllowed).isEmpty()) {
      throw new ParameterException(
          spec.commandLine(),
          "--renderer must be "
              + Services.all(StillRenderer.class).stream()
                  .filter(this::suffices)
                  .map(StillRenderer::name)
                  .collect(Collectors.joining(" or "))
              + ", not "
              + renderer);
    }
    side(width, 1);
    side(height, 1);
  }

  private boolean isAllowed(StillRenderer one) {
    return (renderer == null || one.name().equals(renderer)) && suffices(one);
  }

  private boolean suffices(StillRenderer one) {
    return one.isComplete() || (!transparent && depth == null);
  }

  private int side(@Nullable Integer given, double otherwise) {
    long pixels = given != null ? given : Math.max(1, Math.round(otherwise));
    if (pixels < 1 || pixels > Still.LARGEST) {
      throw new ParameterException(
          spec.commandLine(),
          "A picture has 1 to " + Still.LARGEST + " pixels a side, not " + pixels + ".");
    }
    return (int) pixels;
  }

  private Optional<Camera> camera(Terminal terminal) {
    if (cameras == null || view == null) {
      return Optional.empty();
    }
    List<Note> notes = new ArrayList<>();
    Camera camera = CaptureReader.camera(cameras, view, notes);
    List<Path> files = CaptureReader.files(cameras);
    targets().forEach(file -> OutputFile.checkApart(file, files.stream()));
    terminal.say(notes);
    return Optional.of(camera);
  }

  private Stream<Path> targets() {
    return Stream.concat(Stream.of(output), Stream.ofNullable(depth));
  }
}
