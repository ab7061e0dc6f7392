package org.stipple.scene.select;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A soft row along a line of sight. */
public record Veil(int row, double depth, double alpha) {
  /** The one that adds most to what is seen, if any is seen. */
  public static Optional<Veil> strongest(List<Veil> veils) {
    Optional<Veil> best = Optional.empty();
    double most = 1 / 255.0;
    double through = 1;
    for (Veil veil :
        veils.stream()
            .sorted(Comparator.comparingDouble(Veil::depth).thenComparingInt(Veil::row))
            .toList()) {
      if (through * veil.alpha > most) {
        most = through * veil.alpha;
        best = Optional.of(veil);
      }
      through *= 1 - veil.alpha;
    }
    return best;
  }
}
