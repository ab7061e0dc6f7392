package org.stipple.gs.splats;

import java.util.function.IntUnaryOperator;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.scene.Column;
import org.stipple.scene.Neighbours;
import org.stipple.scene.Percentiles;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.StippleException;
import org.stipple.scene.Table;
import org.stipple.scene.geometry.Neighbourhood;
import org.stipple.scene.geometry.Outliers;
import org.stipple.scene.geometry.Patch;

/**
 * Splats for a cloud that has no photos: a disc at each point, turned and sized by its neighbours.
 */
public final class FlatSplats {
  private static final int NEIGHBOURS = 12;

  /**
   * A disc's standard deviations over those of its neighbours' places, which closes the gaps of a
   * random scatter.
   */
  private static final double COVER = 0.75;

  private static final double LEAST_ROUNDNESS = 0.5;
  private static final double THICKNESS = 0.1;
  private static final double OPACITY = 0.98;

  /** No disc is wider than this many of its neighbours' gaps. */
  private static final double WIDEST = 2.5;

  /**
   * Real clouds are clumpy, so a disc also looks this far for the other side of a hole, in so many
   * directions.
   */
  private static final int WIDE_NEIGHBOURS = 48;

  private static final int SECTORS = 8;

  /** A disc's standard deviation is at least this share of the widest such gap. */
  private static final double BRIDGE = 0.4;

  /** A point whose gap is so many times the usual is a stray, unless it lies in a surface. */
  private static final double SPARSE = 4;

  /** Neighbours are a surface if their least variance is under this share of the next. */
  private static final double FLAT = 0.15;

  private FlatSplats() {}

  /** The cloud's other columns stay. */
  public static SplatLayer of(PointCloud cloud, Progress progress) {
    Neighbourhood around = Neighbourhood.of(cloud);
    float[] gaps = Outliers.meanDistances(around, NEIGHBOURS / 2, progress.part(0, 0.4));
    double usual = Percentiles.of(gaps.length, row -> gaps[row] > 0 ? gaps[row] : Double.NaN, 0.5);
    if (Double.isNaN(usual)) {
      throw new StippleException("Splats cannot be sized: the points all lie in one place.");
    }
    float[][] scale = new float[3][cloud.count()];
    float[][] rotation = new float[4][cloud.count()];
    around.forEach(
        _ -> true,
        NEIGHBOURS + 1,
        "Fitting discs",
        progress.part(0.4, 1),
        (row, near) -> {
          Patch patch = Patch.of(near);
          Neighbours wide = around.find(row, new Neighbours(WIDE_NEIGHBOURS));
          boolean stray = gaps[row] > SPARSE * usual && !(isFlat(patch) && isFlat(Patch.of(wide)));
          double widest =
              stray
                  ? usual / 2
                  : WIDEST * Percentiles.of(near.size(), rank -> gaps[near.row(rank)], 0.5);
          double bridge = BRIDGE * widestGap(around, row, wide, patch);
          double major =
              Math.max(
                  usual / 10,
                  Math.min(widest, Math.max(bridge, COVER * Math.sqrt(patch.variances().x()))));
          double minor =
              Math.clamp(
                  Math.max(bridge, COVER * Math.sqrt(patch.variances().y())),
                  LEAST_ROUNDNESS * major,
                  major);
          Quaterniond turn =
              new Matrix3d(
                      patch.major(),
                      patch.normal().cross(patch.major(), new Vector3d()),
                      patch.normal())
                  .getNormalizedRotation(new Quaterniond());
          scale[0][row] = (float) Math.log(major);
          scale[1][row] = (float) Math.log(minor);
          scale[2][row] = (float) Math.log(THICKNESS * minor);
          rotation[0][row] = (float) turn.w;
          rotation[1][row] = (float) turn.x;
          rotation[2][row] = (float) turn.y;
          rotation[3][row] = (float) turn.z;
        });
    IntUnaryOperator colours = cloud.colours();
    Table table =
        cloud
            .table()
            .without(PointCloud.RGB.toArray(String[]::new))
            .withFloats(SplatLayer.SCALE, scale)
            .withFloats(SplatLayer.ROTATION, rotation)
            .with(
                SplatLayer.OPACITY,
                Column.of(ScalarType.FLOAT32, cloud.count(), _ -> SplatLayer.logit(OPACITY)));
    for (int channel = 0; channel < 3; channel++) {
      int shift = 16 - 8 * channel;
      table =
          table.with(
              SplatLayer.DC.get(channel),
              Column.of(
                  ScalarType.FLOAT32,
                  cloud.count(),
                  row ->
                      Harmonics.fromColour(((colours.applyAsInt(row) >> shift) & 0xff) / 255.0)));
    }
    return new SplatLayer(table, cloud.origin());
  }

  private static boolean isFlat(Patch patch) {
    return patch.variances().z() <= FLAT * patch.variances().y();
  }

  /** A direction with no neighbour is the surface's edge, and does not count. */
  private static double widestGap(Neighbourhood around, int row, Neighbours wide, Patch patch) {
    Vector3d own = around.position(row);
    Vector3d minor = patch.normal().cross(patch.major(), new Vector3d());
    boolean[] found = new boolean[SECTORS];
    double widest = 0;
    for (int rank = 1; rank < wide.size(); rank++) {
      Vector3d step = wide.position(rank).sub(own);
      double x = step.dot(patch.major());
      double y = step.dot(minor);
      int sector = (x < 0 ? 4 : 0) + (y < 0 ? 2 : 0) + (Math.abs(x) < Math.abs(y) ? 1 : 0);
      if (!found[sector] && 2 * (x * x + y * y) > step.lengthSquared()) {
        found[sector] = true;
        widest = step.length();
      }
    }
    return widest;
  }
}
