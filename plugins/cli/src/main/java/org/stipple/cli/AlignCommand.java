package org.stipple.cli;

import java.nio.file.Path;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Placed;
import org.stipple.scene.PointLayer;
import org.stipple.scene.geometry.Icp;
import org.stipple.scene.geometry.Registration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code stipple align}. */
@Command(
    name = "align",
    description = "Move points or splats onto others that they roughly match already, by ICP.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class AlignCommand extends CloudCommand<Icp> {
  @Parameters(index = "1", paramLabel = "FIXED", description = "What they are moved onto.")
  Path fixed;

  public AlignCommand() {
    super(Icp.DEFAULT);
  }

  @Override
  PointLayer change(PointLayer layer, Icp settings, Terminal terminal) {
    Registration found =
        settings.align(Placed.alone(layer), Placed.alone(read(fixed, terminal)), terminal);
    Vector3d turn = found.map().degrees();
    Vector3dc shift = found.map().translation();
    terminal.print(
        "residual   %.6g, as the root mean square of %,d pairs", found.residual(), found.pairs());
    terminal.print("scale      %.9f", found.map().scale());
    terminal.print("rotate     %.9f,%.9f,%.9f", turn.x, turn.y, turn.z);
    terminal.print("translate  %.12g,%.12g,%.12g", shift.x(), shift.y(), shift.z());
    return layer.mapped(found.map());
  }
}
