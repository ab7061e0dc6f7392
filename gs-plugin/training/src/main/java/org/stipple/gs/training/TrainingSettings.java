package org.stipple.gs.training;

import org.stipple.gs.bayes.BayesSettings;
import org.stipple.scene.Setting;

/** Everything that decides a fit. {@link Recipe} has the defaults. */
public record TrainingSettings(
    @Setting(value = "Training steps, one photo each.", min = 1, max = 10_000_000) int steps,
    @Setting(value = "Shrink larger photos to this many pixels on the longer side.", min = 16)
        int maxSize,
    @Setting(value = "The same seed gives the same splats.", min = -Double.MAX_VALUE) long seed,
    @Setting("Points") BayesSettings bayes,
    @Setting("Density control") Density density,
    @Setting("Kalman filter") Filter filter,
    @Setting("Optimiser") Optimiser optimiser) {

  /** When splats are cloned, split and pruned. */
  public record Density(
      @Setting("Clone, split and prune splats.") boolean densify,
      @Setting("Let each splat's priors scale its threshold.") boolean guide,
      @Setting(
              value = "How far they scale it. Below 0, strong evidence densifies more.",
              min = -1,
              max = 1)
          double guideLambda,
      @Setting(
              "Mean gradient of a splat's centre, in normalised device units, above which it is densified.")
          double threshold,
      @Setting(value = "Steps between rounds.", min = 1) int densifyEvery,
      @Setting(value = "Share of the run after which the splats are left alone.", max = 1)
          double densifyUntil,
      @Setting(value = "Steps between opacity resets.", min = 1) int resetEvery,
      @Setting(value = "Densifying stops at this many splats.", min = 1) int maxSplats) {}

  /** The adaptive Kalman filter on positions. */
  public record Filter(
      @Setting("Pass each position's steps through the filter.") boolean kalman,
      @Setting(
              value =
                  "How far the priors scale the observation noise. Above 0, strong evidence is trusted more.",
              min = -0.99,
              max = 0.99)
          double kalmanLambda,
      @Setting(value = "Process noise over observation noise, q / R0.", min = 1e-6, max = 1e3)
          double processNoise) {}

  /** Adam's rates, and what it trains. */
  public record Optimiser(
      @Setting("Refine the cameras' poses.") boolean refinePoses,
      @Setting(value = "Highest degree of the harmonics.", max = 3) int shDegree,
      @Setting(value = "Steps after which the degree rises by one.", min = 1) int shEvery,
      @Setting(value = "Share of the loss that is 1 - SSIM; the rest is L1.", max = 1)
          double ssimWeight,
      @Setting(value = "Rate of positions, in units of the cameras' spread.", max = 10)
          double positionRate,
      @Setting(value = "Rate of log scales.", max = 10) double scaleRate,
      @Setting(value = "Rate of rotations.", max = 10) double rotationRate,
      @Setting(value = "Rate of opacity logits.", max = 10) double opacityRate,
      @Setting(value = "Rate of base colours; higher harmonics get a twentieth.", max = 10)
          double colourRate,
      @Setting(value = "Rate of poses at the start; it falls to a hundredth.", max = 10)
          double poseRate) {}

  /** Whether any part that is switched on needs the priors. */
  boolean needsPriors() {
    return bayes.trim()
        || bayes.interpolate()
        || (density.densify() && density.guide())
        || filter.kalman();
  }
}
