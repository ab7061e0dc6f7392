package org.stipple.scene.select;

import java.util.function.Predicate;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Bounds;
import org.stipple.scene.Column;
import org.stipple.scene.Placed;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Rows;

/** Rows by where they are in the world, or by a column's value. */
public final class Regions {
  private Regions() {}

  public static Rows sphere(Placed placed, Vector3dc centre, double radius) {
    return where(placed, place -> place.distanceSquared(centre) <= radius * radius);
  }

  public static Rows box(Placed placed, Bounds box) {
    return where(
        placed,
        p ->
            p.x >= box.min().x()
                && p.x <= box.max().x()
                && p.y >= box.min().y()
                && p.y <= box.max().y()
                && p.z >= box.min().z()
                && p.z <= box.max().z());
  }

  /** Both ends count. */
  public static Rows range(Column column, double low, double high) {
    return Rows.where(column.size(), row -> column.get(row) >= low && column.get(row) <= high);
  }

  private static Rows where(Placed placed, Predicate<Vector3d> test) {
    PointLayer layer = placed.item().points();
    Matrix4d toWorld = placed.toWorld().matrix().translate(layer.origin());
    Column x = layer.table().column("x");
    Column y = layer.table().column("y");
    Column z = layer.table().column("z");
    return Rows.where(
        layer.count(),
        row ->
            test.test(toWorld.transformPosition(new Vector3d(x.get(row), y.get(row), z.get(row)))));
  }
}
