package org.stipple.gs.stereo;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;

/** Chooses the photos that one is compared with. */
final class Partners {
  private static final int SAMPLES = 400;

  private Partners() {}

  /**
   * The best first. A photo counts for the cells that it shows from a useful angle, and for less
   * where those already chosen show them too.
   */
  static List<Integer> of(int view, List<Relief> reliefs, int most) {
    Relief own = reliefs.get(view);
    List<float[]> uses = reliefs.stream().map(other -> uses(own, other.sight)).toList();
    float[] served = new float[SAMPLES];
    List<Integer> chosen = new ArrayList<>();
    while (chosen.size() < most) {
      int best = -1;
      double bestGain = 0;
      for (int other = 0; other < uses.size(); other++) {
        double gain = 0;
        for (int k = 0; k < SAMPLES; k++) {
          gain += uses.get(other)[k] / (0.5 + served[k]);
        }
        if (gain > bestGain && other != view && !chosen.contains(other)) {
          best = other;
          bestGain = gain;
        }
      }
      if (best < 0) {
        break;
      }
      chosen.add(best);
      for (int k = 0; k < SAMPLES; k++) {
        served[k] += uses.get(best)[k];
      }
    }
    return chosen;
  }

  /** A narrow angle says little about depth, and across a wide one a surface looks different. */
  private static float[] uses(Relief own, Sight other) {
    Warp warp = new Warp(own.sight, other);
    Vector3d eye = own.sight.camera.pose().centre();
    Vector3d otherEye = other.camera.pose().centre();
    float[] uses = new float[SAMPLES];
    for (int k = 0; k < SAMPLES; k++) {
      int cell = own.sight.scattered(k);
      if (warp.carry(own.u(cell), own.v(cell), own.nearness[cell]) >= 0) {
        Vector3d point = own.point(cell);
        double degrees = Math.toDegrees(point.sub(eye, new Vector3d()).angle(point.sub(otherEye)));
        uses[k] = (float) (Math.min(1, 0.01 + degrees / 6) / (1 + degrees * degrees / (25 * 25)));
      }
    }
    return uses;
  }
}
