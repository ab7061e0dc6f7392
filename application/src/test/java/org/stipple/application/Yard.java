package org.stipple.application;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A made-up site: level ground of 4 by 4 with z up, and three mounds near its middle. */
final class Yard {
  private Yard() {}

  static double[] ground(double x, double y) {
    return new double[] {
      x,
      y,
      mound(x - 0.5, y - 0.3, 0.5) + mound(x + 0.6, y - 0.5, 0.3) + mound(x + 0.1, y + 0.6, 0.4)
    };
  }

  /** Its points, placed by a map. After its colour each has its own first x and y, and 0. */
  static List<double[]> points(long seed, int count, UnaryOperator<double[]> map) {
    Random random = new Random(seed);
    return Stream.generate(
            () -> row(ground(random.nextDouble(-2, 2), random.nextDouble(-2, 2)), map, 0))
        .limit(count)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  static double[] row(double[] place, UnaryOperator<double[]> map, int mark) {
    double[] placed = map.apply(place);
    int shade = (int) (Math.floor(2 * place[0]) + Math.floor(2 * place[1]) + 100) % 2 * 40;
    return new double[] {
      placed[0],
      placed[1],
      placed[2],
      90 + shade + 120 * Math.min(1, place[2]),
      140 + shade,
      80 + shade,
      place[0],
      place[1],
      mark
    };
  }

  /** Turns about one axis, scales, and shifts along x. */
  static UnaryOperator<double[]> map(int axis, double angle, double scale, double shift) {
    return place -> {
      double[] turned = place.clone();
      turned[(axis + 1) % 3] =
          Math.cos(angle) * place[(axis + 1) % 3] - Math.sin(angle) * place[(axis + 2) % 3];
      turned[(axis + 2) % 3] =
          Math.sin(angle) * place[(axis + 1) % 3] + Math.cos(angle) * place[(axis + 2) % 3];
      return new double[] {scale * turned[0] + shift, scale * turned[1], scale * turned[2]};
    };
  }

  private static double mound(double x, double y, double height) {
    return height * Math.pow(Math.max(0, 1 - (x * x + y * y) / 0.25), 2);
  }
}
