package org.stipple.gs.training;

import java.util.List;
import java.util.Locale;
import org.stipple.gs.bayes.BayesSettings;
import org.stipple.scene.Settings;

/** Named settings. */
public enum Recipe {
  /** The best that is known, which is BA-GS. */
  DEFAULT,

  /** The baseline with all four parts of BA-GS. */
  BA_GS,

  /** The baseline: InstantSplat's rates and schedule, with no density control. */
  INSTANTSPLAT;

  private static final TrainingSettings FULL =
      new TrainingSettings(
          1500,
          1600,
          0,
          BayesSettings.DEFAULT,
          new TrainingSettings.Density(true, true, 0.5, 2e-4, 100, 0.5, 3000, 1_500_000),
          new TrainingSettings.Filter(true, 0.5, 1),
          new TrainingSettings.Optimiser(
              true, 3, 1000, 0.2, 1.6e-4, 0.05, 0.01, 0.05, 0.025, 1e-4));

  public TrainingSettings settings() {
    if (this != INSTANTSPLAT) {
      return FULL;
    }
    TrainingSettings baseline = Settings.with(FULL, "steps", 1000);
    for (String part : List.of("trim", "interpolate", "densify", "guide", "kalman")) {
      baseline = Settings.with(baseline, part, false);
    }
    return baseline;
  }

  /** The name that users know. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
