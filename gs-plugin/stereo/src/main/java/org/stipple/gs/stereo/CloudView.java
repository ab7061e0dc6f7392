package org.stipple.gs.stereo;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Projector;
import org.stipple.scene.Table;

/** The cloud, as the photos see it. */
final class CloudView {
  /** A point that differs more from the photo is hidden there, or wrong. */
  private static final float LIKENESS = 0.12f;

  /** Points hide those behind them within squares, of which this many span the picture. */
  private static final int SQUARES = 48;

  private static final float HIDDEN = 0.9f;

  final float[][] positions;
  private final int @Nullable [] colours;

  CloudView(PointCloud points) {
    positions = points.positions();
    colours = points.hasColour() ? colours(points.table()) : null;
  }

  int count() {
    return positions[0].length;
  }

  /** The nearness of the point that each cell shows, or 0. */
  float[] nearness(Sight sight) {
    int side = Math.ceilDiv(Math.max(sight.columns, sight.rows), SQUARES);
    float[] nearness = new float[sight.cells()];
    float[] front = new float[sight.cells()];
    Projector projector = new Projector(sight.camera);
    for (int row = 0; row < count(); row++) {
      if (projector.project(positions, row)) {
        int cell = projector.pixel(sight.columns, sight.rows);
        if (colours == null || Picture.difference(colours[row], sight.colour(cell)) < LIKENESS) {
          int square = square(sight, cell, side);
          nearness[cell] = Math.max(nearness[cell], (float) (1 / projector.depth()));
          front[square] = Math.max(front[square], nearness[cell]);
        }
      }
    }
    for (int cell = 0; cell < nearness.length; cell++) {
      nearness[cell] =
          nearness[cell] < HIDDEN * front[square(sight, cell, side)] ? 0 : nearness[cell];
    }
    return nearness;
  }

  private static int square(Sight sight, int cell, int side) {
    return cell / sight.columns / side * sight.columns + cell % sight.columns / side;
  }

  private static int[] colours(Table table) {
    List<Column> rgb = PointCloud.RGB.stream().map(table::column).toList();
    return IntStream.range(0, table.rows())
        .map(
            row ->
                (rgb.get(0).getInt(row) << 16)
                    | (rgb.get(1).getInt(row) << 8)
                    | rgb.get(2).getInt(row))
        .toArray();
  }
}
