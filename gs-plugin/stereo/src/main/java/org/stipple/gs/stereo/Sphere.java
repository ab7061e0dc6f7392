package org.stipple.gs.stereo;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.stipple.scene.Golden;

/** The farthest part of the shell: points all around, with the photos' colours by direction. */
final class Sphere {
  private static final int POINTS = 1500;

  /** Colours are mixed over about the root of this, in radians. */
  private static final double SOFTNESS = 0.02;

  private Sphere() {}

  /** What is far in the photos counts most, since it is what lies behind the rest. */
  static void add(List<Relief> reliefs, Seeds seeds) {
    List<Vector3d> directions = new ArrayList<>();
    List<Vector3d> colours = new ArrayList<>();
    List<Float> depths = new ArrayList<>();
    for (Relief relief : reliefs) {
      int samples = Math.ceilDiv(4000, reliefs.size());
      for (int k = 0; k < samples; k++) {
        int cell = relief.sight.scattered(k);
        if (relief.sight.isMasked(cell)) {
          continue;
        }
        directions.add(
            relief
                .sight
                .point(relief.u(cell), relief.v(cell), 1)
                .sub(relief.sight.camera.pose().centre())
                .normalize());
        colours.add(Seeds.unpack(relief.sight.colour(cell)));
        depths.add(1 / relief.nearness[cell]);
      }
    }
    double radius = 2 / Relief.FARTHEST;

    for (int k = 0; k < POINTS; k++) {
      double z = 1 - (2 * k + 1.0) / POINTS;
      double turn = 2 * Math.PI * Golden.fraction(k);
      Vector3d direction =
          new Vector3d(StrictMath.cos(turn), StrictMath.sin(turn), 0)
              .mul(Math.sqrt(1 - z * z))
              .add(0, 0, z);
      Vector3d sum = new Vector3d();
      double total = 0;
      for (int i = 0; i < directions.size(); i++) {
        double near = 1 / (SOFTNESS + direction.distanceSquared(directions.get(i)));
        double weight = near * near * near * depths.get(i) * depths.get(i);
        sum.fma(weight, colours.get(i));
        total += weight;
      }
      seeds.add(
          direction.mul(radius),
          Seeds.pack(sum.div(total)),
          radius * Math.sqrt(4 * Math.PI / POINTS));
    }
  }
}
