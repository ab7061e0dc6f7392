package org.stipple.formats.las;

import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.stipple.formats.cloud.CloudWriter;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Provenance;

/**
 * The scale and offset of one axis, whose coordinates are stored as whole steps in 32 bits.
 *
 * @param exact whether they hold each coordinate as it is
 * @param low the least coordinate as it is stored
 */
record Steps(double scale, double offset, boolean exact, double low, double high) {
  /** The digits after the point that are tried, from millimetres on. */
  private static final int LEAST_DIGITS = 3;

  private static final int MOST_DIGITS = 12;

  /**
   * The source's own steps if the coordinates still lie on them, as after deleting. Rows that were
   * moved among others that were not are rounded to them. Otherwise the coarsest steps that lose
   * nothing, or failing that the finest that reach.
   */
  static Steps choose(PointCloud cloud, int axis, Optional<Provenance.Fact> source) {
    IntToDoubleFunction values = CloudWriter.coordinates(cloud, axis);
    DoubleSummaryStatistics range =
        IntStream.range(0, cloud.count()).mapToDouble(values).summaryStatistics();
    double low = cloud.count() == 0 ? 0 : range.getMin();
    double high = cloud.count() == 0 ? 0 : range.getMax();
    double middle = low / 2 + high / 2;
    if (source.isPresent()) {
      Storage storage = Survey.storage(source.get());
      double scale = storage.scale().get(axis);
      double offset = storage.offset().get(axis);
      IntPredicate rounded = source.get().rowsInPlace() > 0 ? source.get()::wasMoved : _ -> false;
      for (double start :
          new double[] {offset, near(middle, offset, scale), near(middle, low, scale)}) {
        Steps steps = over(scale, start, low, high);
        if (steps.reaches() && steps.holds(values, cloud.count(), rounded)) {
          return steps;
        }
      }
    }
    int finest = MOST_DIGITS;
    while (!decimal(finest, low, high).reaches() && finest > -300) {
      finest--;
    }
    for (int digits = Math.min(LEAST_DIGITS, finest); digits <= finest; digits++) {
      Steps steps = decimal(digits, low, high);
      if (steps.holds(values, cloud.count(), _ -> false)) {
        return steps;
      }
    }
    Steps steps = decimal(finest, low, high);
    return new Steps(steps.scale, steps.offset, false, steps.low, steps.high);
  }

  /** About a round number near the middle. */
  private static Steps decimal(int digits, double low, double high) {
    double round = Double.parseDouble("1e" + (7 - digits));
    return over(Double.parseDouble("1e" + -digits), near(low / 2 + high / 2, 0, round), low, high);
  }

  private static Steps over(double scale, double offset, double low, double high) {
    return new Steps(scale, offset, true, near(low, offset, scale), near(high, offset, scale));
  }

  private static double near(double value, double offset, double scale) {
    return Math.rint((value - offset) / scale) * scale + offset;
  }

  private boolean reaches() {
    return Math.max(high - offset, offset - low) / Math.abs(scale) <= Integer.MAX_VALUE;
  }

  /** But for what adding the offset rounds off. */
  private boolean holds(IntToDoubleFunction values, int count, IntPredicate rounded) {
    double slack = 8 * Math.ulp(Math.abs(offset) + Math.max(Math.abs(low), Math.abs(high)));
    for (int row = 0; row < count; row++) {
      double value = values.applyAsDouble(row);
      if (Math.abs(near(value, offset, scale) - value) > slack && !rounded.test(row)) {
        return false;
      }
    }
    return true;
  }
}
