package org.stipple.gs.commands;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Vector3dc;
import org.stipple.cli.SettingsOptions;
import org.stipple.cli.Terminal;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.OutputFile;
import org.stipple.formats.mesh.Textures;
import org.stipple.formats.project.Project;
import org.stipple.formats.project.Unavailable;
import org.stipple.gs.capture.Views;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Camera;
import org.stipple.scene.Placed;
import org.stipple.scene.view.CameraPath;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Lighting;
import org.stipple.scene.view.Orbit;
import org.stipple.scene.view.Setup;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Files that are to be drawn, in their own coordinates. If the first is a project, it gives the
 * light, the view and the path.
 *
 * @param opening the view with which the editor would open them
 * @param photos those of the captures among them
 */
record Subjects(Setup setup, Orbit opening, CameraPath path, List<Path> photos) {
  /** A point is 3 pixels wide, and more in a picture whose shorter side has over so many. */
  private static final double POINT_SIDE = 540;

  /** The cameras say which way is up, if the files have none. */
  static Subjects read(
      List<Path> paths, List<Camera> cameras, CommandSpec spec, Terminal terminal) {
    var _ = SettingsOptions.apply(spec, Lighting.DEFAULT);
    List<Project> all =
        paths.stream()
            .map(
                path -> {
                  if (Project.is(path)) {
                    return Project.read(path, terminal);
                  }
                  Imported imported = Formats.read(path, terminal);
                  terminal.say(imported.notes());
                  return Project.of(imported.scene());
                })
            .toList();
    all.forEach(project -> terminal.say(Unavailable.warnings(project.scene())));
    List<Placed> layers =
        all.stream().flatMap(project -> project.scene().visible().stream()).toList();
    Project first = all.getFirst();
    Orbit opening =
        cameras.isEmpty()
            ? Optional.ofNullable(first.view()).orElseGet(() -> Framing.opening(layers))
            : Framing.opening(layers, cameras);
    Vector3dc up = Optional.ofNullable(first.view()).orElse(opening).up();
    return new Subjects(
        new Setup(layers, SettingsOptions.apply(spec, first.scene().lighting()), up, 1, false)
            .clean(),
        opening,
        first.scene().path(),
        all.stream()
            .flatMap(project -> project.scene().items())
            .flatMap(
                item ->
                    item.layer() instanceof Views views ? views.list().stream() : Stream.empty())
            .map(view -> view.photo().file().path())
            .toList());
  }

  /** Refuses a picture's target that is one of their photos or textures. */
  void checkApart(Path target) {
    OutputFile.checkApart(target, photos.stream());
    Textures.checkApart(target, setup.layers().stream().map(Placed::layer));
  }

  Setup sized(int width, int height) {
    return new Setup(
        setup.layers(),
        setup.lighting(),
        setup.up(),
        3 * Math.max(1, Math.min(width, height) / POINT_SIDE),
        false);
  }

  /**
   * Whether every layer has its own look and no mark of antialiasing, and the view has perspective.
   */
  boolean isPlain() {
    return !opening.orthographic()
        && setup.layers().stream()
            .map(Placed::item)
            .allMatch(
                item ->
                    item.colouring().isEmpty()
                        && item.look().style().isEmpty()
                        && !(item.layer() instanceof SplatLayer splats
                            && splats.table().has(Antialiasing.COLUMN)));
  }
}
