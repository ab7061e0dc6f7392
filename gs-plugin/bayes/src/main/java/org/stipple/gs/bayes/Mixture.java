package org.stipple.gs.bayes;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * A variational Bayesian Gaussian mixture in the plane, with full covariances, fitted by coordinate
 * ascent on the ELBO. Its priors are scikit-learn's defaults for a Dirichlet distribution: a
 * concentration of 1 over the number of components, the data's mean with a precision of 1, and the
 * data's covariance with 2 degrees of freedom.
 */
public final class Mixture {
  private static final int MAX_ITERATIONS = 500;

  private final List<Component> components;
  private final double[] offsets;
  private final List<Double> elbo;

  /** A place in the plane, and how many points lie there. */
  record Sample(double x, double y, double weight) {}

  Mixture(List<Component> components, double jitter, List<Double> elbo) {
    this.components = components;
    this.offsets =
        components.stream().mapToDouble(component -> component.logOffset(jitter)).toArray();
    this.elbo = List.copyOf(elbo);
  }

  /**
   * Fits the mixture.
   *
   * @param start the component that each sample starts in
   * @param jitter the variance of each point about its place, which keeps a component from
   *     collapsing
   * @param tolerance the gain of the ELBO for each point at which to stop
   */
  static Mixture fit(
      List<Sample> samples, int size, IntUnaryOperator start, double jitter, double tolerance) {
    Moments all = new Moments();
    samples.forEach(sample -> all.add(sample.x(), sample.y(), sample.weight()));
    Component prior = prior(all, size, jitter);
    double constant =
        Gamma.log(1)
            - Gamma.log(1 + all.count)
            - all.count * StrictMath.log(Math.PI)
            - size * prior.logNormaliser();
    List<Double> elbo = new ArrayList<>();
    double[] shares = new double[size];
    Mixture mixture = null;
    do {
      List<Moments> moments = Stream.generate(Moments::new).limit(size).toList();
      double entropy = 0;
      for (int i = 0; i < samples.size(); i++) {
        Sample sample = samples.get(i);
        if (mixture == null) {
          moments.get(start.applyAsInt(i)).add(sample.x(), sample.y(), sample.weight());
        } else {
          entropy += sample.weight() * mixture.posteriors(sample.x(), sample.y(), shares);
          for (int k = 0; k < size; k++) {
            moments.get(k).add(sample.x(), sample.y(), sample.weight() * shares[k]);
          }
        }
      }
      List<Component> components = moments.stream().map(data -> prior.given(data, jitter)).toList();
      // With the components at their optimum, the ELBO is the entropy and the ratio of the
      // normalisers.
      elbo.add(
          entropy + constant + components.stream().mapToDouble(Component::logNormaliser).sum());
      mixture = new Mixture(components, jitter, elbo);
    } while (elbo.size() < 2
        || (elbo.size() < MAX_ITERATIONS
            && elbo.getLast() - elbo.get(elbo.size() - 2) > tolerance * all.count));
    return mixture;
  }

  public List<Component> components() {
    return components;
  }

  /** The ELBO after each iteration. */
  public List<Double> elbo() {
    return elbo;
  }

  /** Writes each component's posterior at a place, and returns their entropy. */
  double posteriors(double x, double y, double[] shares) {
    double top = Double.NEGATIVE_INFINITY;
    for (int k = 0; k < shares.length; k++) {
      shares[k] = offsets[k] + components.get(k).logFalloff(x, y);
      top = Math.max(top, shares[k]);
    }
    double total = 0;
    double weightedLogs = 0;
    for (int k = 0; k < shares.length; k++) {
      double log = shares[k] - top;
      shares[k] = StrictMath.exp(log);
      total += shares[k];
      weightedLogs += shares[k] * log;
    }
    for (int k = 0; k < shares.length; k++) {
      shares[k] /= total;
    }
    return StrictMath.log(total) - weightedLogs / total;
  }

  private static Component prior(Moments all, int size, double jitter) {
    double x = all.x / all.count;
    double y = all.y / all.count;
    double freedom = Math.max(1, all.count - 1);
    return new Component(
        1.0 / size,
        1,
        2,
        x,
        y,
        (all.xx - all.x * x) / freedom + jitter,
        (all.xy - all.x * y) / freedom,
        (all.yy - all.y * y) / freedom + jitter);
  }
}
