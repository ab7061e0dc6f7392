package org.stipple.gs.commands;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stipple.cli.SettingsOptions;
import org.stipple.cli.Subcommand;
import org.stipple.cli.Terminal;
import org.stipple.formats.film.Film;
import org.stipple.formats.film.PathFile;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.scene.Camera;
import org.stipple.scene.StippleException;
import org.stipple.scene.view.CameraPath;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Lighting;
import org.stipple.scene.view.StillRenderer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stipple film}. */
@Command(
    name = "film",
    description = "Film files: once around them, through a capture's cameras, or along keyframes.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class FilmCommand implements Subcommand {
  @Spec CommandSpec spec;

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "What to film.")
  List<Path> paths;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT",
      description = "An .mp4, or a folder for numbered PNGs.")
  Path output;

  @Option(
      names = "--cameras",
      paramLabel = "CAPTURE",
      description = "Go through this capture's cameras.")
  @Nullable Path capture;

  @Option(
      names = "--turntable",
      description =
          "Go once around, from the first of those cameras if there are any. It is the default without them.")
  boolean turntable;

  @Option(
      names = "--path",
      paramLabel = "FILE.json",
      description = "Follow keyframes that the editor saved.")
  @Nullable Path keyframes;

  @Option(
      names = "--seconds",
      paramLabel = "X",
      description = "The length. Default: the path's own.")
  @Nullable Double seconds;

  @Override
  public void describe(CommandSpec command) {
    SettingsOptions.add(command, Film.DEFAULT, _ -> true);
    SettingsOptions.add(command, Lighting.DEFAULT, _ -> true);
  }

  @Override
  public void run(Terminal terminal) {
    Film film = SettingsOptions.apply(spec, Film.DEFAULT);
    if (seconds != null && !(seconds > 0 && seconds <= Film.LONGEST)) {
      throw new ParameterException(
          spec.commandLine(), "--seconds must be above 0 and at most 3600, not " + seconds);
    }
    if (turntable && keyframes != null) {
      throw new ParameterException(spec.commandLine(), "Give --turntable or --path, not both.");
    }
    film.check(output);
    Optional<CameraPath> given = Optional.ofNullable(keyframes).map(PathFile::read);
    List<Camera> cameras = capture == null ? List.of() : CaptureReader.cameras(capture);
    Subjects subjects = Subjects.read(paths, cameras, spec, terminal);
    CameraPath path =
        given
            .or(
                () ->
                    Optional.of(subjects.path())
                        .filter(own -> own.keys().size() > 1 && !turntable && capture == null))
            .orElseGet(
                () ->
                    turntable || cameras.isEmpty()
                        ? CameraPath.turntable(
                            subjects.opening().eye(film.width(), film.height()),
                            subjects.opening().up())
                        : CameraPath.through(cameras, Framing.subject(subjects.setup().layers())));
    if (path.keys().size() < 2) {
      throw new StippleException(
          Objects.requireNonNullElse(keyframes, capture),
          "a film needs at least two cameras or keyframes, and it has " + path.keys().size());
    }
    try (StillRenderer.Studio studio =
        StillRenderer.first(StillRenderer::isComplete)
            .orElseThrow()
            .open(subjects.sized(film.width(), film.height()))) {
      Film.Written written =
          film.write(studio, seconds == null ? path : path.lasting(seconds), output, terminal);
      terminal.say(written.notes());
      terminal.print("%s: %,d frames", written.path(), written.frames());
    }
  }
}
