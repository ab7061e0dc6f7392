package org.stipple.scene.geometry;

import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.Setting;

/** Statistical outlier removal: the rows whose neighbours are unusually far away. */
public record Outliers(
    @Setting(
            value = "How many neighbours a point's mean distance is taken over.",
            min = 1,
            max = 200)
        int neighbours,
    @Setting(
            value =
                "Standard deviations above the mean of those distances at which a point is an outlier.",
            max = 100)
        double deviations) {
  public static final Outliers DEFAULT = new Outliers(8, 2);

  public Rows find(PointLayer layer, Progress progress) {
    float[] distances = meanDistances(Neighbourhood.of(layer), neighbours, progress);
    double sum = 0;
    for (float distance : distances) {
      sum += distance;
    }
    double mean = sum / distances.length;
    double variance = 0;
    for (float distance : distances) {
      variance += (distance - mean) * (distance - mean) / distances.length;
    }
    // Rounding alone must not make outliers in an even cloud.
    double bar = Math.max(mean + deviations * Math.sqrt(variance), 1.001 * mean);
    return Rows.where(distances.length, row -> distances[row] > bar);
  }

  /** Each row's mean distance to its nearest others. */
  public static float[] meanDistances(Neighbourhood around, int neighbours, Progress progress) {
    float[] distances = new float[around.count()];
    around.forEach(
        _ -> true,
        neighbours + 1,
        "Measuring the gaps",
        progress,
        (row, near) -> {
          float sum = 0;
          for (int rank = 1; rank < near.size(); rank++) {
            sum += (float) Math.sqrt(near.squaredDistance(rank));
          }
          distances[row] = sum / Math.max(1, near.size() - 1);
        });
    return distances;
  }
}
