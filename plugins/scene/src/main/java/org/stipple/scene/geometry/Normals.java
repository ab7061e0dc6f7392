package org.stipple.scene.geometry;

import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Percentiles;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.Setting;
import org.stipple.scene.StippleException;

/** Gives each row the normal of the plane through its neighbours. */
public record Normals(
    @Setting(value = "How many neighbours the plane goes through.", min = 3, max = 200)
        int neighbours,
    @Setting("Which way they face, where the rows have no normal to agree with.") Facing facing) {
  public static final Normals DEFAULT = new Normals(12, Facing.OUTWARD);

  /**
   * Away from the middle of the points, as on an object; towards it, as in a room; or along an
   * axis, as on terrain.
   */
  public enum Facing {
    OUTWARD,
    INWARD,
    X,
    Y,
    Z
  }

  public PointLayer apply(PointLayer layer, Progress progress) {
    if (layer.count() < 3) {
      throw new StippleException(
          "Normals need at least 3 points, and there are " + layer.count() + ".");
    }
    Neighbourhood around = Neighbourhood.of(layer);
    Vector3d middle =
        Percentiles.median(
            Arrays.stream(Rows.NONE.complement(layer.count()).sample(4096))
                .mapToObj(around::position)
                .toList());
    float[][] normals =
        PointLayer.NORMAL.stream()
            .map(
                name ->
                    layer.table().has(name)
                        ? layer.table().column(name).toFloats()
                        : new float[layer.count()])
            .toArray(float[][]::new);
    boolean had = PointLayer.NORMAL.stream().anyMatch(layer.table()::has);
    around.forEach(
        _ -> true,
        neighbours + 1,
        "Fitting planes",
        progress,
        (row, near) -> {
          Vector3dc normal = Patch.of(near).normal();
          double agrees = had ? normal.dot(normals[0][row], normals[1][row], normals[2][row]) : 0;
          double sign =
              Math.copySign(
                  1,
                  Math.abs(agrees) > 0 ? agrees : normal.dot(wanted(near.position(0).sub(middle))));
          normals[0][row] = (float) (sign * normal.x());
          normals[1][row] = (float) (sign * normal.y());
          normals[2][row] = (float) (sign * normal.z());
        });
    return layer.withTable(layer.table().withFloats(PointLayer.NORMAL, normals));
  }

  private Vector3d wanted(Vector3d outward) {
    return switch (facing) {
      case OUTWARD -> outward;
      case INWARD -> outward.negate();
      case X -> outward.set(1, 0, 0);
      case Y -> outward.set(0, 1, 0);
      case Z -> outward.set(0, 0, 1);
    };
  }
}
