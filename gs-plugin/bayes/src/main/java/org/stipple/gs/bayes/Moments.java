package org.stipple.gs.bayes;

/** Weighted sums of 1, x, y and their products. */
final class Moments {
  double count;
  double x;
  double y;
  double xx;
  double xy;
  double yy;

  void add(double pointX, double pointY, double weight) {
    count += weight;
    x += weight * pointX;
    y += weight * pointY;
    xx += weight * pointX * pointX;
    xy += weight * pointX * pointY;
    yy += weight * pointY * pointY;
  }
}
