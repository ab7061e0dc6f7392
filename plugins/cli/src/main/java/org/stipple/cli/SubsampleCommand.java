package org.stipple.cli;

import org.stipple.scene.PointLayer;
import org.stipple.scene.Rows;
import org.stipple.scene.geometry.Subsample;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;

/** {@code stipple subsample}. */
@Command(name = "subsample", description = "Thin points or splats, by spacing or to a share.")
public final class SubsampleCommand extends CloudCommand<Subsample> {
  public SubsampleCommand() {
    super(Subsample.DEFAULT);
  }

  @Override
  void check(Subsample settings) {
    if (settings.equals(Subsample.DEFAULT)) {
      throw new ParameterException(spec.commandLine(), "Give --spacing, or a --share under 1.");
    }
  }

  @Override
  PointLayer change(PointLayer layer, Subsample settings, Terminal terminal) {
    return layer.only(settings.keep(layer, Rows.NONE.complement(layer.count()), terminal));
  }
}
