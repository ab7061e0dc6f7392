package org.stipple.gs.bayes;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.View;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Parallel;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.Projector;
import org.stipple.scene.Rows;
import org.stipple.scene.Table;

/**
 * Drops class D. A mixture finds four groups even in a clean cloud, so a point of class D stays
 * where nothing else covers its part of some photo, and it has the colour that the photo shows
 * there. Without photos, it stays where it is part of a thin surface.
 */
public final class Trim {
  /** The largest difference in a channel, of 255, at which a point still looks like the photo. */
  private static final int LIKENESS = 48;

  private final Capture capture;
  private final float[][] positions;
  private final List<Column> colours;
  private final BitSet dropped = new BitSet();

  private Trim(Capture capture) {
    this.capture = capture;
    positions = capture.points().positions();
    colours =
        capture.points().hasColour()
            ? PointCloud.RGB.stream().map(capture.points().table()::column).toList()
            : List.of();
  }

  /** The capture's points must be classified. */
  public static PointCloud apply(Capture capture, BayesSettings settings, Progress progress) {
    return (PointCloud)
        capture
            .points()
            .only(outliers(capture, settings.tau(), progress).complement(capture.points().count()));
  }

  /** The rows that would go. One that a user has called an outlier is never spared. */
  public static Rows outliers(Capture capture, double tau, Progress progress) {
    Table table = capture.points().table();
    Rows doomed = Rows.where(table.rows(), PointClass.D.members(table, tau));
    Rows overruled = doomed.and(Overrule.rows(table));
    if (!capture.hasPhotos()) {
      return new Shape(capture.points()).strays(doomed, progress).plus(overruled);
    }
    Trim trim = new Trim(capture);
    doomed.stream().forEach(trim.dropped::set);
    List<View> views = capture.views().list();
    for (int view = 0; view < views.size() && !trim.dropped.isEmpty(); view++) {
      progress.advance("Trimming", (double) view / views.size());
      trim.spareCover(views.get(view));
    }
    return Rows.ofWords(trim.dropped.toLongArray()).plus(overruled);
  }

  private void spareCover(View view) {
    Camera grid = Surface.grid(capture.local(view.camera()), positions);
    Projector projector = new Projector(grid);
    boolean[] covered = new boolean[grid.width() * grid.height()];
    Parallel.forBlocks(
        positions[0].length,
        "",
        Progress.NONE,
        (from, to) -> {
          Projector own = new Projector(grid);
          for (int row = from; row < to; row++) {
            // Reading first keeps the cores from fighting over lines of the cache.
            if (own.project(positions, row) && !covered[own.pixel()] && !dropped.get(row)) {
              covered[own.pixel()] = true;
            }
          }
        });
    int[] alone =
        dropped.stream()
            .filter(row -> projector.project(positions, row) && !covered[projector.pixel()])
            .toArray();
    if (alone.length > 0) {
      Picture photo = view.picture(Surface.SIZE);
      for (int row : alone) {
        projector.project(positions, row);
        int pixel = projector.pixel(photo.width(), photo.height());
        dropped.set(
            row,
            IntStream.range(0, colours.size())
                .anyMatch(
                    channel ->
                        Math.abs(
                                colours.get(channel).getInt(row)
                                    - photo.channel(
                                        pixel % photo.width(), pixel / photo.width(), channel))
                            > LIKENESS));
      }
    }
  }
}
