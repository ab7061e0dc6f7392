package org.stipple.scene.geometry;

import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.Setting;

/** Thins rows. Those that stay are unchanged, with all their columns. */
public record Subsample(
    @Setting(
            "Keep one point in each cube of this width, the nearest to its middle. 0 thins by the share alone.")
        double spacing,
    @Setting(
            value = "Then keep this share of the points, scattered among them.",
            min = 1e-9,
            max = 1)
        double share) {
  public static final Subsample DEFAULT = new Subsample(0, 1);

  /** Which of some rows stay. The spacing is in the units of the layer's columns. */
  public Rows keep(PointLayer layer, Rows among, Progress progress) {
    Rows spaced = spacing > 0 ? new Cubes(spacing).middlemost(layer, among, progress) : among;
    return share < 1
        ? Rows.of(spaced.sample((int) Math.max(1, Math.round(share * spaced.count()))))
        : spaced;
  }
}
