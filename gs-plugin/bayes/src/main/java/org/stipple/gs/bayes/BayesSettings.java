package org.stipple.gs.bayes;

import org.stipple.scene.Setting;

/** How points are classified, and what is then done with them. */
public record BayesSettings(
    @Setting(
            value = "Radius within which neighbours are counted, in median spacings.",
            min = 1,
            max = 20)
        double radius,
    @Setting(
            "Grow that radius with the size of a pixel at the point, so that far walls are not sparse.")
        boolean footprints,
    @Setting("Divide a point's summed gradient by the number of views that see it.")
        boolean meanGradient,
    @Setting(value = "Posterior above which a point belongs to a class.", max = 1) double tau,
    @Setting("Drop the outliers, class D.") boolean trim,
    @Setting("Add points along the sparse edges, class C.") boolean interpolate,
    @Setting(
            value = "How many points each of those gets, at most.",
            min = 1,
            max = Interpolation.NEIGHBOURS)
        int midpoints) {
  public static final BayesSettings DEFAULT = new BayesSettings(4, true, true, 0.7, true, true, 1);
}
