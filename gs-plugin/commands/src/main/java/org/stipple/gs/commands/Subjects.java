package org.stipple.gs.commands;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3dc;
import org.stipple.cli.SettingsOptions;
import org.stipple.cli.Terminal;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.scene.Camera;
import org.stipple.scene.Placed;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Scene;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Lighting;
import org.stipple.scene.view.Orbit;
import org.stipple.scene.view.Setup;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Files that are to be drawn, in their own coordinates.
 *
 * @param opening the view with which the editor would open them
 */
record Subjects(Setup setup, Orbit opening) {
  private static final int POINT_SIZE = 3;

  /** The cameras say which way is up, if the files have none. */
  static Subjects read(
      List<Path> paths, List<Camera> cameras, CommandSpec spec, Terminal terminal) {
    Lighting lighting = SettingsOptions.apply(spec, Lighting.DEFAULT);
    List<Placed> layers = new ArrayList<>();
    for (Path path : paths) {
      Imported imported = Formats.read(path, terminal);
      terminal.say(imported.notes());
      layers.addAll(new Scene(List.of(imported.group())).visible());
    }
    Orbit opening = Framing.opening(layers, cameras.isEmpty() ? Framing.cameras(layers) : cameras);
    return new Subjects(
        new Setup(layers, lighting, opening.up(), POINT_SIZE, false).clean(), opening);
  }

  /** Where points or splats would have it, or else by what is looked at. */
  double nearPlane(Vector3dc eye) {
    return setup.layers().stream()
        .map(Placed::layer)
        .filter(PointLayer.class::isInstance)
        .mapToDouble(layer -> ((PointLayer) layer).nearPlane(eye))
        .min()
        .orElse(
            Math.max(
                1e-9,
                Framing.subject(setup.layers()).stream()
                        .mapToDouble(eye::distance)
                        .average()
                        .orElse(10)
                    / 1000));
  }
}
