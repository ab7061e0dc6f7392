package org.stipple.gs.bayes;

import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Neighbours;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.geometry.Neighbourhood;
import org.stipple.scene.geometry.Patch;

/** What a cloud's own neighbourhoods say, where no photo can. */
final class Shape {
  static final int NEIGHBOURS = 10;

  /** Neighbours that are at most this curved lie on a surface. */
  private static final double THIN = 0.05;

  /** A step that rises from the surface by less than this share of its length stays on it. */
  private static final double LEVEL = 0.4;

  /** A point belongs with its neighbours if its gaps are at most this many times theirs. */
  private static final double APART = 2.5;

  private final PointCloud points;
  private final Neighbourhood around;

  Shape(PointCloud points) {
    this.points = points;
    around = Neighbourhood.of(points);
  }

  /**
   * The gradient prior: colour difference and curvature, mixed equally. As with photos, it is 0 for
   * a point that is off the surface, or too sparse to be one.
   */
  float[] gradient(float[] density, Progress progress) {
    double support = Percentiles.of(density, 0.5) / 4;
    IntUnaryOperator colours = points.colours();
    float[] colour = new float[density.length];
    float[] curvature = new float[density.length];
    around.forEach(
        row -> density[row] >= support,
        NEIGHBOURS + 1,
        "Measuring gradients",
        progress,
        (row, near) -> {
          Patch patch = Patch.of(near);
          if (patch.distance(near.position(0)) <= near.spacing() / 2) {
            curvature[row] = (float) Math.sqrt(patch.curvature());
            for (int rank = 0; rank < near.size(); rank++) {
              colour[row] +=
                  Picture.difference(colours.applyAsInt(row), colours.applyAsInt(near.row(rank)));
            }
          }
        });
    Density.normalise(colour, Gradient.FULL);
    Density.normalise(curvature, Gradient.FULL);
    for (int row = 0; row < colour.length; row++) {
      colour[row] = (float) Math.sqrt(colour[row] + curvature[row]);
    }
    return Density.normalise(colour, 0.99);
  }

  /** Those of some rows that are no part of a thin surface. */
  Rows strays(Rows rows, Progress progress) {
    boolean[] stray = new boolean[points.count()];
    around.forEach(
        rows::has,
        NEIGHBOURS + 1,
        "Trimming",
        progress,
        (row, near) -> stray[row] = Patch.of(near).curvature() > THIN || !belongs(near));
    return Rows.where(stray.length, row -> stray[row]);
  }

  /** Which steps from a point stay on its surface. */
  Predicate<Vector3d> alongSurface(int row) {
    Neighbours near = around.find(row, new Neighbours(NEIGHBOURS + 1));
    Vector3dc normal = Patch.of(near).normal();
    boolean belongs = belongs(near);
    return step -> belongs && Math.abs(step.dot(normal)) < LEVEL * step.length();
  }

  private boolean belongs(Neighbours near) {
    return near.spacing()
        <= APART
            * Percentiles.of(
                near.size(),
                rank -> around.find(near.row(rank), new Neighbours(NEIGHBOURS + 1)).spacing(),
                0.5);
  }
}
