package org.stipple.gs.stereo;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/** Collects new points, each with its colour and the distance to its neighbours. */
final class Seeds {
  private final List<DoubleStream.Builder> values =
      Stream.generate(DoubleStream::builder).limit(5).toList();

  void add(Vector3dc point, int rgb, double spacing) {
    for (int axis = 0; axis < 3; axis++) {
      values.get(axis).add(point.get(axis));
    }
    values.get(3).add(rgb);
    values.get(4).add(spacing);
  }

  /** May be called once. */
  PointCloud cloud() {
    List<double[]> all = values.stream().map(builder -> builder.build().toArray()).toList();
    int rows = all.getFirst().length;
    Table table = Table.ofRows(rows);
    for (int k = 0; k < 3; k++) {
      double[] axis = all.get(k);

      int shift = 16 - 8 * k;
      table =
          table
              .with(PointLayer.XYZ.get(k), Column.of(ScalarType.FLOAT32, rows, row -> axis[row]))
              .with(
                  PointCloud.RGB.get(k),
                  Column.of(
                      ScalarType.UINT8, rows, row -> ((int) all.get(3)[row] >> shift) & 0xff));
    }
    return new PointCloud(
        table.with(Stereo.SPACING, Column.of(ScalarType.FLOAT32, rows, row -> all.get(4)[row])));
  }

  static Vector3d unpack(int rgb) {
    return new Vector3d((rgb >> 16) & 0xff, (rgb >> 8) & 0xff, rgb & 0xff).div(255);
  }

  static int pack(Vector3dc colour) {
    return Picture.pack(colour.x(), colour.y(), colour.z());
  }
}
