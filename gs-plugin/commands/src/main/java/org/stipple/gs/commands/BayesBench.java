package org.stipple.gs.commands;

import java.util.Arrays;
import java.util.List;
import org.stipple.cli.Terminal;
import org.stipple.gs.bayes.BayesSettings;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.bayes.Interpolation;
import org.stipple.gs.bayes.Priors;
import org.stipple.gs.bayes.Trim;
import org.stipple.gs.capture.Capture;
import org.stipple.scene.KdTree;
import org.stipple.scene.PointCloud;

/** Times the stages between a capture and its classified, trimmed and filled cloud. */
final class BayesBench {
  /** In a million of the landscape's points, this holds about 60. */
  private static final double RADIUS = 0.08;

  private BayesBench() {}

  static void run(Capture capture, BayesSettings settings, Terminal terminal) {
    terminal.print("classify, once, with the compiler's warm-up");
    long start = System.nanoTime();
    Capture classified =
        capture.withPoints(
            Stopwatch.time(
                "priors and classes",
                terminal,
                () -> Classifier.classify(capture, settings, terminal)));
    Capture trimmed =
        capture.withPoints(
            Stopwatch.time("trim", terminal, () -> Trim.apply(classified, settings, terminal)));
    Stopwatch.time("interpolate", terminal, () -> Interpolation.apply(trimmed, settings, terminal));
    Stopwatch.row(terminal, "all three", System.nanoTime() - start);

    start = System.nanoTime();
    int iterations = Classifier.fit(Priors.of(classified.points().table())).mixture().elbo().size();
    long nanos = System.nanoTime() - start;
    terminal.print("the mixture alone, again, with its binning: %d iterations", iterations);
    Stopwatch.row(terminal, "an iteration", nanos / iterations);
  }

  /** Builds the tree, and counts each point's neighbours. */
  static void neighbours(PointCloud cloud, Terminal terminal) {
    float[] radii = new float[cloud.count()];
    Arrays.fill(radii, (float) (RADIUS * Math.sqrt(1e6 / cloud.count())));
    terminal.print("neighbours of %,d points within %.4g", cloud.count(), radii[0]);
    for (String round : List.of("first", "again")) {
      int[] counts =
          Stopwatch.time(
              round, terminal, () -> new KdTree(cloud).countWithin(radii, "Counting", terminal));
      terminal.print("  %,d pairs", Arrays.stream(counts).asLongStream().sum());
    }
  }
}
