package org.stipple.gs.bayes;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stipple.gs.capture.Capture;
import org.stipple.scene.Column;
import org.stipple.scene.Parallel;
import org.stipple.scene.Percentiles;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/** Fits the mixture to the priors, and names its four components by where their means lie. */
public final class Classifier {
  /**
   * The columns with each point's likeliest class, 0 to 3 for A to D, and that class's posterior.
   */
  public static final String CLASS = "class";

  public static final String POSTERIOR = "posterior";

  /**
   * The fit sees the priors rounded to this many steps, so its time does not grow with the cloud.
   */
  private static final int STEPS = 127;

  /** Counts are whole numbers and priors are clamped, so many points share a value exactly. */
  private static final double JITTER = 0.04 * 0.04;

  private static final double TOLERANCE = 1e-4;

  private static final List<PointClass> CLASSES = List.of(PointClass.values());

  private final Mixture mixture;

  /** The component of each class. */
  private final List<Integer> components;

  private Classifier(Mixture mixture) {
    this.mixture = mixture;
    components =
        IntStream.range(0, 256)
            .mapToObj(code -> List.of(code & 3, (code >> 2) & 3, (code >> 4) & 3, code >> 6))
            .filter(naming -> Set.copyOf(naming).size() == CLASSES.size())
            .max(Comparator.comparingDouble(this::fitness))
            .orElseThrow();
  }

  /**
   * The capture's points with their priors, classes and posteriors as columns. What a user has
   * overruled stays.
   */
  public static PointCloud classify(Capture capture, BayesSettings settings, Progress progress) {
    Priors priors = Priors.measure(capture, settings, progress.part(0, 0.9));
    progress.advance("Fitting the mixture", 0.9);
    return capture
        .points()
        .withTable(
            Overrule.enforce(
                fit(priors).label(capture.points().table(), priors, progress.part(0.95, 1))));
  }

  /** One that was fitted before. */
  static Classifier of(List<Component> components, List<Double> elbo) {
    return new Classifier(new Mixture(components, JITTER, elbo));
  }

  public static boolean isClassified(PointLayer points) {
    return Stream.of(CLASS, POSTERIOR, Priors.DENSITY, Priors.GRADIENT)
        .allMatch(points.table()::has);
  }

  /** Each component starts with the points that lie in its class's part of the plane. */
  public static Classifier fit(Priors priors) {
    int rows = priors.density().size();
    int[] counts = new int[(STEPS + 1) * (STEPS + 1)];
    for (int row = 0; row < rows; row++) {
      counts[
          Math.round(STEPS * priors.density().getFloat(row)) * (STEPS + 1)
              + Math.round(STEPS * priors.gradient().getFloat(row))]++;
    }
    List<Mixture.Sample> samples =
        IntStream.range(0, counts.length)
            .filter(cell -> counts[cell] > 0)
            .mapToObj(
                cell ->
                    new Mixture.Sample(
                        Math.floorDiv(cell, STEPS + 1) / (double) STEPS,
                        cell % (STEPS + 1) / (double) STEPS,
                        counts[cell]))
            .toList();
    double density = Percentiles.of(rows, priors.density()::get, 0.5);
    double gradient = Percentiles.of(rows, priors.gradient()::get, 0.5);
    return new Classifier(
        Mixture.fit(
            samples,
            CLASSES.size(),
            i -> start(samples.get(i), density, gradient).number(),
            JITTER,
            TOLERANCE));
  }

  /** The columns that classifying adds, and overruling. */
  public static List<String> columns() {
    return Stream.concat(
            Stream.of(CLASS, POSTERIOR, Priors.DENSITY, Priors.GRADIENT, Overrule.COLUMN),
            CLASSES.stream().map(PointClass::posteriorColumn))
        .toList();
  }

  public Component componentOf(PointClass kind) {
    return mixture.components().get(components.get(kind.number()));
  }

  public Mixture mixture() {
    return mixture;
  }

  Table label(Table table, Priors priors, Progress progress) {
    Column.Builder classes = Column.builder(ScalarType.UINT8, table.rows());
    float[] best = new float[table.rows()];
    float[][] posteriors = new float[CLASSES.size()][table.rows()];
    Parallel.forBlocks(
        table.rows(),
        "Classifying",
        progress,
        (from, to) -> {
          double[] shares = new double[CLASSES.size()];
          for (int row = from; row < to; row++) {
            mixture.posteriors(priors.density().get(row), priors.gradient().get(row), shares);
            for (int number = 0; number < shares.length; number++) {
              posteriors[number][row] = (float) shares[components.get(number)];
              if (posteriors[number][row] > best[row]) {
                best[row] = posteriors[number][row];
                classes.set(row, number);
              }
            }
          }
        });
    return table
        .with(CLASS, classes.build())
        .with(POSTERIOR, Column.of(best))
        .with(Priors.DENSITY, priors.density())
        .with(Priors.GRADIENT, priors.gradient())
        .withFloats(CLASSES.stream().map(PointClass::posteriorColumn).toList(), posteriors);
  }

  /**
   * Low means well under the median: outliers and sparse edges are the few, not half of the cloud.
   */
  private static PointClass start(Mixture.Sample sample, double density, double gradient) {
    if (sample.x() >= 0.7 * density) {
      return sample.y() >= gradient ? PointClass.A : PointClass.B;
    }
    return sample.y() >= 0.5 * gradient ? PointClass.C : PointClass.D;
  }

  /** How far a naming puts each mean towards its class's corner. */
  private double fitness(List<Integer> naming) {
    return CLASSES.stream()
        .mapToDouble(
            kind -> {
              Component component = mixture.components().get(naming.get(kind.number()));
              return (kind.dense ? component.x() : -component.x())
                  + (kind.detailed ? component.y() : -component.y());
            })
        .sum();
  }
}
