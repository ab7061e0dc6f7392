package org.stipple.gs.training;

import java.util.Locale;
import java.util.Map;
import org.stipple.gs.bayes.BayesSettings;
import org.stipple.gs.stereo.StereoSettings;
import org.stipple.scene.Settings;

/** Named settings. */
public enum Recipe {
  /** BA-GS, and whatever else measurably wins on views that were held out. */
  DEFAULT,

  /** The baseline with all four parts of BA-GS. */
  BA_GS,

  /** The baseline: InstantSplat's rates and schedule, with no density control. */
  INSTANTSPLAT;

  private static final TrainingSettings PAPER =
      new TrainingSettings(
          1500,
          1600,
          0,
          BayesSettings.DEFAULT,
          new StereoSettings(false, false, false, false),
          new TrainingSettings.Density(true, true, 0.5, 2e-4, 100, 0.5, 3000, 1_500_000),
          new TrainingSettings.Filter(true, 0.5, 1),
          new TrainingSettings.Optimiser(
              true, 3, 1000, 0.2, 1.6e-4, true, true, 0.05, 0.01, 0.05, 0.025, 1e-4, 0, 1, 0.1, 0),
          new TrainingSettings.Restraint(false, 0, 0, 0, 0));

  /** The settings for a capture with this many photos. */
  public TrainingSettings settings(int views) {
    return switch (this) {
      case DEFAULT -> tuned(views);
      case BA_GS -> PAPER;
      case INSTANTSPLAT ->
          changed(
              Map.of(
                  "steps",
                  1000,
                  "trim",
                  false,
                  "interpolate",
                  false,
                  "densify",
                  false,
                  "guide",
                  false,
                  "kalman",
                  false));
    };
  }

  /** The name that users know. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /**
   * Few photos are soon learnt by heart, so they get fewer steps, fewer harmonics and more dropout.
   */
  private static TrainingSettings tuned(int views) {
    return changed(
        Map.ofEntries(
            Map.entry("steps", Math.clamp(300 + 60L * views, 1, 30_000)),
            Map.entry("sh degree", Math.min(3, views / 8)),
            Map.entry("dropout", Math.max(0, 6 - views) * 7 / 100.0),
            Map.entry("adjust cameras", true),
            Map.entry("adjust focals", true),
            Map.entry("fill", true),
            Map.entry("shell", true),
            Map.entry("threshold", 4e-4),
            Map.entry("reset every", 100_000),
            Map.entry("sh every", 200),
            Map.entry("position rate", 6e-4),
            Map.entry("rate by spread", false),
            Map.entry("rate by confidence", false),
            Map.entry("scale rate", 0.025),
            Map.entry("colour rate", 0.007),
            Map.entry("exposure rate", 0.002),
            Map.entry("final rate", 0.1),
            Map.entry("start opacity", 0.5),
            Map.entry("coarse until", 0.4),
            Map.entry("random background", true),
            Map.entry("opacity decay", 0.005),
            Map.entry("size limit", 0.1)));
  }

  private static TrainingSettings changed(Map<String, Object> values) {
    TrainingSettings settings = PAPER;
    for (Map.Entry<String, Object> value : values.entrySet()) {
      settings = Settings.with(settings, value.getKey(), value.getValue());
    }
    return settings;
  }
}
