package org.stipple.cli;

import org.stipple.scene.PointLayer;
import org.stipple.scene.geometry.Normals;
import picocli.CommandLine.Command;

/** {@code stipple normals}. */
@Command(
    name = "normals",
    description = "Give each point the normal of the surface around it, as nx, ny and nz.")
public final class NormalsCommand extends CloudCommand<Normals> {
  public NormalsCommand() {
    super(Normals.DEFAULT);
  }

  @Override
  PointLayer change(PointLayer layer, Normals settings, Terminal terminal) {
    return settings.apply(layer, terminal);
  }
}
