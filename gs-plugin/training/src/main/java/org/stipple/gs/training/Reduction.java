package org.stipple.gs.training;

import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.formats.SharedHarmonics;
import org.stipple.scene.Setting;

/** Ways to make splats smaller, whatever format they then go into. */
public record Reduction(
    @Setting(
            "Choose whichever of prune, palette and refit are 0, for a much smaller file that looks the same. Best as SOG, and with cameras.")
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

  /**
   * The same, with what {@code small} stands for filled in. Without cameras most views are from
   * sides that nobody will look at, and a refit would trade the good side for those.
   */
  Reduction spelledOut(boolean hasCameras) {
    return small
        ? new Reduction(
            false,
            shDegree,
            prune > 0 ? prune : hasCameras ? 0.5 : 0.2,
            palette > 0 ? palette : 2048,
            refit > 0 || !hasCameras ? refit : 200)
        : this;
  }
}
