package org.stipple.gs.bayes;

/**
 * One component's distribution over its parameters, in two dimensions: its Dirichlet concentration
 * {@code alpha}, and a Normal-Wishart with mean (x, y), {@code beta}, {@code nu}, and the inverse
 * of its scale matrix in xx, xy and yy. The letters are those of Bishop's Pattern Recognition and
 * Machine Learning, 10.2.
 */
public record Component(
    double alpha, double beta, double nu, double x, double y, double xx, double xy, double yy) {
  /**
   * This prior, after data with the given moments. {@code jitter} is a variance added to each
   * point.
   */
  Component given(Moments data, double jitter) {
    double n = data.count;
    double nextBeta = beta + n;
    double nextX = (beta * x + data.x) / nextBeta;
    double nextY = (beta * y + data.y) / nextBeta;
    return new Component(
        alpha + n,
        nextBeta,
        nu + n,
        nextX,
        nextY,
        xx + data.xx + n * jitter + beta * x * x - nextBeta * nextX * nextX,
        xy + data.xy + beta * x * y - nextBeta * nextX * nextY,
        yy + data.yy + n * jitter + beta * y * y - nextBeta * nextY * nextY);
  }

  double determinant() {
    return xx * yy - xy * xy;
  }

  /**
   * What does not depend on the point in the expected log of weight times density, up to a constant
   * shared by all.
   */
  double logOffset(double jitter) {
    double logPrecision =
        Gamma.digamma(nu / 2) + Gamma.digamma((nu - 1) / 2) - StrictMath.log(determinant());
    return Gamma.digamma(alpha)
        + logPrecision / 2
        - 1 / beta
        - jitter * nu * (xx + yy) / determinant() / 2;
  }

  /** The rest of it. */
  double logFalloff(double pointX, double pointY) {
    double dx = pointX - x;
    double dy = pointY - y;
    return -nu * (yy * dx * dx - 2 * xy * dx * dy + xx * dy * dy) / determinant() / 2;
  }

  /**
   * The log of the normalising constant, without the factors that cancel between prior and
   * posterior.
   */
  double logNormaliser() {
    return Gamma.log(alpha)
        + Gamma.log(nu / 2)
        + Gamma.log((nu - 1) / 2)
        - nu / 2 * StrictMath.log(determinant())
        - StrictMath.log(beta);
  }
}
