package org.stipple.gs.bayes;

import org.stipple.gs.capture.Capture;
import org.stipple.scene.Column;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;
import org.stipple.scene.Table;

/** BA-GS's two priors for each point, in 0..1. */
public record Priors(Column density, Column gradient) {
  public static final String DENSITY = "density";
  public static final String GRADIENT = "gradient";

  public static Priors measure(Capture capture, BayesSettings settings, Progress progress) {
    if (capture.hasPhotos()) {
      capture.requirePhotosAndPoints();
    } else if (capture.points().count() <= Shape.NEIGHBOURS) {
      throw new StippleException(
          "Classifying needs more than "
              + Shape.NEIGHBOURS
              + " points, and there are "
              + capture.points().count()
              + ".");
    }
    float[][] positions = capture.points().positions();
    float[] density = Density.measure(capture, positions, settings, progress.part(0, 0.6));
    return new Priors(
        Column.of(density),
        Column.of(
            capture.hasPhotos()
                ? Gradient.measure(
                    capture, positions, density, settings.meanGradient(), progress.part(0.6, 1))
                : new Shape(capture.points()).gradient(density, progress.part(0.6, 1))));
  }

  /** The priors of a classified table. */
  public static Priors of(Table table) {
    return new Priors(table.column(DENSITY), table.column(GRADIENT));
  }

  /** The paper's {@code 0.5 g + 0.5 d}, from which a splat's threshold and noise follow. */
  public double evidence(int row) {
    return Math.clamp((density.get(row) + gradient.get(row)) / 2, 0, 1);
  }
}
