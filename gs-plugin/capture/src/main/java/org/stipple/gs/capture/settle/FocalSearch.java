package org.stipple.gs.capture.settle;

import java.util.List;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.Distortion;
import org.stipple.gs.capture.layout.Sizing;
import org.stipple.scene.Camera;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Picture;

/**
 * Finds the focal length of a tool that saves none, as that under which the points lie on their own
 * colours.
 */
final class FocalSearch {
  /** In parts of the photo's longer side: from 120 degrees to 14. */
  private static final double SHORTEST = 0.29;

  private static final double LONGEST = 4;

  private FocalSearch() {}

  static Placing of(Pair pair, Picture stored, Witnesses witnesses) {
    Pictures.Size size = pair.photo().turned(pair.size());
    double side = Math.max(size.width(), size.height());
    Camera unit =
        new Camera(
            size.width(),
            size.height(),
            side,
            side,
            size.width() / 2.0,
            size.height() / 2.0,
            pair.shot().camera().pose());
    Picture picture = pair.photo().from(stored);
    Placing best = new Placing(pair, pair.photo(), Sizing.STRETCH, unit, Agreement.UNKNOWN);
    // Each octave is sighted anew, or a long lens would have few of the points.
    for (double from = SHORTEST; from < LONGEST; from *= 2) {
      best = better(best, unit.zoomed(from), 2, 1.025, picture, witnesses);
    }
    return better(best, best.camera().zoomed(1 / 1.025), 1.05, 1.002, picture, witnesses);
  }

  /** Those that found none take the median of the others', for their own size. */
  static List<Placing> shared(List<Placing> all) {
    List<Camera> found =
        all.stream().filter(placing -> placing.agreement().isClear()).map(Placing::camera).toList();
    if (found.isEmpty()) {
      return all.stream().map(placing -> placing.with(placing.camera(), Agreement.NONE)).toList();
    }
    double median = Percentiles.of(found.size(), k -> relative(found.get(k)), 0.5);
    return all.stream()
        .map(
            placing ->
                placing.agreement().isClear()
                    ? placing
                    : placing.with(
                        placing.camera().zoomed(median / relative(placing.camera())),
                        Agreement.UNKNOWN))
        .toList();
  }

  private static double relative(Camera camera) {
    return camera.fx() / Math.max(camera.width(), camera.height());
  }

  private static Placing better(
      Placing start,
      Camera widest,
      double range,
      double step,
      Picture picture,
      Witnesses witnesses) {
    Sighting sighting = witnesses.seenBy(widest, Distortion.NONE);
    Placing best = start;
    for (double zoom = 1; zoom < range; zoom *= step) {
      Agreement agreement = sighting.fromNetwork(widest.zoomed(zoom), picture);
      best = agreement.score() > best.score() ? best.with(widest.zoomed(zoom), agreement) : best;
    }
    return best;
  }
}
