package org.stipple.formats.cloud;

import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector4d;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/** Puts the scans of one file into one cloud. */
public final class Scans {
  private Scans() {}

  /** Rows of a scan in the file's axes. After the first scan, they have its number, from 0. */
  public static Table placed(Table block, Matrix4dc pose, int scan) {
    Table table = block;
    if (!pose.equals(new Matrix4d(), 0)) {
      table = mapped(table, PointLayer.XYZ, pose, ScalarType.FLOAT64);
      if (PointLayer.NORMAL.stream().allMatch(table::has)) {
        Matrix4d turn = new Matrix4d(pose).setTranslation(0, 0, 0).normalize3x3();
        table = mapped(table, PointLayer.NORMAL, turn, ScalarType.FLOAT32);
      }
    }
    return scan == 0
        ? table
        : table.with(
            "scan",
            Column.filled(
                scan > 0xffff ? ScalarType.INT32 : ScalarType.UINT16, block.rows(), scan));
  }

  private static Table mapped(Table table, List<String> names, Matrix4dc map, ScalarType type) {
    Column[] from = names.stream().map(table::column).toArray(Column[]::new);
    Table next = table;
    for (int axis = 0; axis < 3; axis++) {
      Vector4d by = map.getRow(axis, new Vector4d());
      next =
          next.with(
              names.get(axis),
              Column.of(
                  type,
                  table.rows(),
                  row ->
                      by.x * from[0].get(row)
                          + by.y * from[1].get(row)
                          + by.z * from[2].get(row)
                          + by.w));
    }
    return next;
  }
}
