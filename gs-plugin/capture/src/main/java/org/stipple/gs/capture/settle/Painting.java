package org.stipple.gs.capture.settle;

import java.util.List;
import java.util.Objects;
import org.stipple.gs.capture.DepthMap;
import org.stipple.gs.capture.View;
import org.stipple.scene.Column;
import org.stipple.scene.Parallel;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.Projector;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/** Colours the points of depth maps that came without pictures. */
final class Painting {
  private Painting() {}

  static PointCloud of(PointCloud points, List<View> views) {
    if (points.hasColour()
        || views.isEmpty()
        || views.stream().anyMatch(view -> view.depth() == null)) {
      return points;
    }
    float[][] positions = points.positions();
    int[] colours = new int[points.count()];
    for (View view : views) {
      DepthMap map = Objects.requireNonNull(view.depth());
      Picture photo = view.picture(2 * Math.max(map.camera().width(), map.camera().height()));
      Parallel.forBlocks(
          colours.length,
          "Colouring",
          Progress.NONE,
          (from, to) -> {
            Projector own =
                new Projector(
                    map.camera().withPose(map.camera().pose().relativeTo(points.origin())));
            Projector full =
                new Projector(
                    view.camera()
                        .resized(photo.width(), photo.height())
                        .withPose(view.camera().pose().relativeTo(points.origin())));
            for (int row = from; row < to; row++) {
              if (own.project(positions, row) && map.gave(own)) {
                full.project(positions, row);
                colours[row] = photo.sample(full.u(), full.v());
              }
            }
          });
    }
    Table table = points.table();
    for (int channel = 0; channel < 3; channel++) {
      int shift = 16 - 8 * channel;
      table =
          table.with(
              PointCloud.RGB.get(channel),
              Column.of(ScalarType.UINT8, colours.length, row -> (colours[row] >> shift) & 0xff));
    }
    return points.withTable(table);
  }
}
