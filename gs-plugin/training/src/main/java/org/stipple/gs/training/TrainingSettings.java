package org.stipple.gs.training;

import org.stipple.gs.bayes.BayesSettings;
import org.stipple.gs.stereo.StereoSettings;
import org.stipple.scene.Setting;

/** Everything that decides a fit. {@link Recipe} has the defaults. */
public record TrainingSettings(
    @Setting(value = "Training steps, one photo each.", min = 1, max = 10_000_000) int steps,
    @Setting(value = "Shrink larger photos to this many pixels on the longer side.", min = 16)
        int maxSize,
    @Setting(value = "On the CPU, the same seed gives the same splats.", min = -Double.MAX_VALUE)
        long seed,
    @Setting("Points") BayesSettings bayes,
    @Setting("Matching the photos") StereoSettings stereo,
    @Setting("Density control") Density density,
    @Setting("Kalman filter") Filter filter,
    @Setting("Optimiser") Optimiser optimiser,
    @Setting("Against overfitting") Restraint restraint) {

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
      @Setting(value = "Densifying stops at this many splats, or when a GPU is full.", min = 1)
          int maxSplats) {
    /** The threshold of a splat whose {@code 0.5 g + 0.5 d} is given. */
    public double thresholdFor(double evidence) {
      return threshold * guidance(evidence);
    }

    double guidance(double evidence) {
      return 1 + (guide ? guideLambda : 0) * (2 * evidence - 1);
    }
  }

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
          double processNoise) {
    /** The observation noise R of a splat whose {@code 0.5 g + 0.5 d} is given. */
    public double noiseFor(double evidence) {
      return Schedule.NOISE * (1 - kalmanLambda * (2 * evidence - 1));
    }
  }

  /** Adam's rates, and what it trains. */
  public record Optimiser(
      @Setting("Refine the cameras' poses.") boolean refinePoses,
      @Setting(value = "Highest degree of the harmonics.", max = 3) int shDegree,
      @Setting(value = "Steps after which the degree rises by one.", min = 1) int shEvery,
      @Setting(value = "Share of the loss that is 1 - SSIM; the rest is L1.", max = 1)
          double ssimWeight,
      @Setting(value = "Rate of positions.", max = 10) double positionRate,
      @Setting("Measure it in the cameras' spread, rather than in their distance from the scene.")
          boolean rateBySpread,
      @Setting("Raise it for the points that the network doubts.") boolean rateByConfidence,
      @Setting(value = "Rate of log scales.", max = 10) double scaleRate,
      @Setting(value = "Rate of rotations.", max = 10) double rotationRate,
      @Setting(value = "Rate of opacity logits.", max = 10) double opacityRate,
      @Setting(value = "Rate of base colours; higher harmonics get a twentieth.", max = 10)
          double colourRate,
      @Setting(value = "Rate of poses at the start; it falls to a hundredth.", max = 10)
          double poseRate,
      @Setting(
              value = "Rate of each photo's exposure and colour balance; 0 keeps them equal.",
              max = 1)
          double exposureRate,
      @Setting(
              value = "The splats' rates fall to this share in the run's second half.",
              min = 1e-4,
              max = 1)
          double finalRate,
      @Setting(value = "Opacity that a splat starts with.", min = 0.01, max = 0.99)
          double startOpacity,
      @Setting(value = "Share of the run that is on photos of half the size.", max = 1)
          double coarseUntil) {}

  /** What keeps a fit from learning its few photos by heart. */
  public record Restraint(
      @Setting("Train on a new background colour in each step, so that surfaces become solid.")
          boolean randomBackground,
      @Setting(value = "Share of the splats that each step leaves out.", max = 0.9) double dropout,
      @Setting(
              value = "What each step takes from the opacity logit of the splats that it draws.",
              max = 1)
          double opacityDecay,
      @Setting(
              value =
                  "Longest axis of a splat, as a share of its distance from a camera that sees it; 0 is no limit.",
              max = 1)
          double sizeLimit,
      @Setting(
              value = "Weight of the error from the matched depths, by their confidence.",
              max = 100)
          double depthWeight) {}

  /** Whether any part that is switched on needs the priors. */
  boolean needsPriors() {
    return bayes.trim()
        || bayes.interpolate()
        || (density.densify() && density.guide())
        || filter.kalman();
  }
}
