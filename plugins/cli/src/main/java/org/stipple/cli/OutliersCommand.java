package org.stipple.cli;

import org.stipple.scene.PointLayer;
import org.stipple.scene.geometry.Outliers;
import picocli.CommandLine.Command;

/** {@code stipple outliers}. */
@Command(
    name = "outliers",
    description = "Remove the points or splats whose neighbours are unusually far away.")
public final class OutliersCommand extends CloudCommand<Outliers> {
  public OutliersCommand() {
    super(Outliers.DEFAULT);
  }

  @Override
  PointLayer change(PointLayer layer, Outliers settings, Terminal terminal) {
    return layer.only(settings.find(layer, terminal).complement(layer.count()));
  }
}
