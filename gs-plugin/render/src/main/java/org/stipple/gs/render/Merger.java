package org.stipple.gs.render;

import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.gs.splats.Harmonics;
import org.stipple.scene.geometry.Patch;

/**
 * Sums over some splats, each weighted by how much it covers, from which comes the one splat that
 * stands for them.
 */
final class Merger {
  /**
   * What stands for many is drawn a little smaller than their spread, and more opaque, which keeps
   * edges sharper.
   */
  private static final double SHRINK = 0.88;

  private static final double MOST_OPAQUE = 3;

  /**
   * The squared difference of colour that is allowed for where all are alike, since their outline
   * changes too.
   */
  private static final double OUTLINE = 0.0005;

  private final float[] harmonics;
  private final Vector3d mean = new Vector3d();
  private final Vector3d colour = new Vector3d();

  /** Sums of squares about the means. */
  private final Matrix3d scatter = new Matrix3d().zero();

  private double colourScatter;
  private double weight;

  Merger(int degree) {
    harmonics = new float[3 * Harmonics.restCount(degree)];
  }

  void add(Codec splat) {
    double a = Math.exp(splat.logScale[0]);
    double b = Math.exp(splat.logScale[1]);
    double c = Math.exp(splat.logScale[2]);
    double own = splat.opacity * area(a, b, c) + Double.MIN_NORMAL;
    Matrix3d axes = new Matrix3d().set(splat.turn).scale(a, b, c);
    scatter.add(axes.mul(axes.transpose(new Matrix3d())).scale(own));
    add(own, new Vector3d(splat.centre), new Vector3d(splat.colour), splat.harmonics);
  }

  void add(Merger other) {
    scatter.add(other.scatter);
    colourScatter += other.colourScatter;
    add(other.weight, other.mean, other.colour, other.harmonics);
  }

  /**
   * Makes a splat the one that stands for them, and returns how wrong that is: an area times a
   * squared difference of colour.
   */
  float merge(Codec splat) {
    Patch patch = Patch.of(mean, scatter.scale(1 / weight, new Matrix3d()));
    Vector3d size = new Vector3d(patch.variances()).max(new Vector3d(1e-8 * patch.variances().x()));
    size.set(Math.sqrt(size.x), Math.sqrt(size.y), Math.sqrt(size.z));
    size.mul(SHRINK);
    splat.centre.set(mean);
    new Matrix3d(patch.major(), patch.normal().cross(patch.major(), new Vector3d()), patch.normal())
        .getNormalizedRotation(splat.turn);
    for (int k = 0; k < 3; k++) {
      splat.logScale[k] = (float) Math.log(size.get(k));
      splat.colour[k] = (float) colour.get(k);
    }
    System.arraycopy(harmonics, 0, splat.harmonics, 0, harmonics.length);
    double area = area(size.x, size.y, size.z);
    splat.opacity = (float) Math.min(MOST_OPAQUE, weight / area);
    splat.antialiasing = 0;
    return (float) (Math.min(weight, area) * (colourScatter / weight + OUTLINE));
  }

  private void add(double more, Vector3dc place, Vector3dc shade, float[] coefficients) {
    double share = more / (weight + more);
    Vector3d step = place.sub(mean, new Vector3d());
    scatter.add(new Matrix3d(step, step, step).scale(step).scale(weight * share));
    colourScatter += weight * share * shade.distanceSquared(colour) / 3;
    mean.fma(share, step);
    colour.lerp(shade, share);
    for (int k = 0; k < harmonics.length; k++) {
      harmonics[k] += (float) share * (coefficients[k] - harmonics[k]);
    }
    weight += more;
  }

  /** About what an ellipsoid covers, whichever way it is seen. */
  private static double area(double a, double b, double c) {
    return Math.sqrt(a * a * b * b + a * a * c * c + b * b * c * c);
  }
}
