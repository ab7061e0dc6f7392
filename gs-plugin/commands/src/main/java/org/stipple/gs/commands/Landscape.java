package org.stipple.gs.commands;

import java.util.SplittableRandom;
import org.joml.Vector3d;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/** Generated inputs for benchmarks: hills and four balls, with noise and strays, in no order. */
final class Landscape {
  private static final double WIDTH = 20;
  private static final double NOISE = 0.003;
  private static final double STRAYS = 0.005;
  private static final double ON_BALLS = 0.3;

  /** Each one's x, y, z and radius. */
  private static final double[][] BALLS = {
    {-5, 3, 2.5, 1.5}, {4, -4, 2, 1}, {2, 6, 3, 2}, {-3, -6, 1.5, 0.6}
  };

  private Landscape() {}

  /** Another seed gives other points of the same surfaces. */
  static PointCloud cloud(int count, long seed) {
    Table table = positions(count, seed);
    for (int axis = 0; axis < 3; axis++) {
      Column along = table.column(PointLayer.XYZ.get(axis));
      table =
          table.with(
              PointCloud.RGB.get(axis),
              Column.of(ScalarType.UINT8, count, row -> 127 + 120 * Math.sin(along.get(row))));
    }
    return new PointCloud(table);
  }

  /** Of degree 3. Their other values are spread about as a trained scene's are. */
  static SplatLayer splats(int count, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Table table = positions(count, seed);
    for (String name : SplatLayer.columnNames(3)) {
      boolean size = SplatLayer.SCALE.contains(name);
      double spread = name.startsWith("f_rest_") ? 0.05 : size ? 0.6 : 1;
      if (!table.has(name)) {
        table =
            table.with(
                name,
                Column.of(
                    ScalarType.FLOAT32, count, _ -> random.nextGaussian(size ? -4.5 : 0, spread)));
      }
    }
    return new SplatLayer(table, new Vector3d());
  }

  private static Table positions(int count, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    float[][] positions = new float[3][count];
    for (int row = 0; row < count; row++) {
      Vector3d point = point(random).add(gaussian(random).mul(NOISE));
      for (int axis = 0; axis < 3; axis++) {
        positions[axis][row] = (float) point.get(axis);
      }
    }
    return Table.ofRows(count).withFloats(PointLayer.XYZ, positions);
  }

  private static Vector3d point(SplittableRandom random) {
    double kind = random.nextDouble();
    if (kind < ON_BALLS) {
      double[] ball = BALLS[random.nextInt(BALLS.length)];
      return gaussian(random).normalize(ball[3]).add(ball[0], ball[1], ball[2]);
    }
    double x = random.nextDouble(-WIDTH / 2, WIDTH / 2);
    double y = random.nextDouble(-WIDTH / 2, WIDTH / 2);
    double ground = Math.sin(0.7 * x) * Math.cos(0.5 * y) + 0.3 * Math.sin(2.3 * x + y);
    return new Vector3d(x, y, kind < 1 - STRAYS ? ground : random.nextDouble(-1.5, 5.5));
  }

  private static Vector3d gaussian(SplittableRandom random) {
    return new Vector3d(random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
  }
}
