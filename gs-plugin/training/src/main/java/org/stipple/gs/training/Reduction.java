package org.stipple.gs.training;

import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.formats.SharedHarmonics;
import org.stipple.scene.Setting;

/** Ways to make splats smaller, whatever format they then go into. */
public record Reduction(
    @Setting(
            "Prune half, share 2,048 harmonics and refit for 200 steps, where those are left at 0. Smallest as SOG.")
        boolean small,
    @Setting(value = "Drop the harmonics above this degree.", max = Harmonics.MAX_DEGREE)
        int shDegree,
    @Setting(
            value = "Share of the splats in view to drop: those that add least to the pixels.",
            max = 0.99)
        double prune,
    @Setting(
            value =
                "Let the splats share this many sets of harmonics, which shrinks SOG and SPZ; 0 leaves that to the format.",
            max = SharedHarmonics.MOST)
        int palette,
    @Setting(
            value = "Steps in which what is left is fitted to pictures of the original.",
            max = 100_000)
        int refit) {
  public static final Reduction NONE = new Reduction(false, Harmonics.MAX_DEGREE, 0, 0, 0);

  /** The same, with what {@code small} stands for filled in. */
  Reduction spelledOut() {
    return small
        ? new Reduction(
            false,
            shDegree,
            prune > 0 ? prune : 0.5,
            palette > 0 ? palette : 2048,
            refit > 0 ? refit : 200)
        : this;
  }
}
