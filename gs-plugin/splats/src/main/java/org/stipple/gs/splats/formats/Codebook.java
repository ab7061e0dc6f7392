package org.stipple.gs.splats.formats;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.stipple.scene.Column;

/** A few numbers in rising order, which stand for many. */
final class Codebook {
  private static final int SAMPLES = 1 << 18;
  private static final int ROUNDS = 16;

  /** Some of the sorted values, with their mean and their squared error about it. */
  private record Span(int from, int to, float mean, double error) {
    static Span of(float[] sorted, int from, int to) {
      double sum = 0;
      double squares = 0;
      for (int i = from; i < to; i++) {
        double offset = (double) sorted[i] - sorted[from];
        sum += offset;
        squares += offset * offset;
      }
      int count = to - from;
      return new Span(from, to, (float) (sorted[from] + sum / count), squares - sum * sum / count);
    }
  }

  private final float[] levels;

  /**
   * Up to {@code size} levels with little squared error, and none if the values are no more. The
   * span with the most error is split until there are enough, and Lloyd's rounds then even them
   * out.
   */
  Codebook(List<Column> columns, int size) {
    float[] sorted = sample(columns);
    PriorityQueue<Span> spans =
        new PriorityQueue<>(Comparator.comparingDouble(Span::error).reversed());
    spans.add(Span.of(sorted, 0, sorted.length));
    while (spans.size() < size && spans.element().error() > 0) {
      Span worst = spans.remove();
      int middle = worst.from() + 1;
      while (middle < worst.to() - 1
          && (sorted[middle] < worst.mean() || sorted[middle] == sorted[middle - 1])) {
        middle++;
      }
      spans.add(Span.of(sorted, worst.from(), middle));
      spans.add(Span.of(sorted, middle, worst.to()));
    }
    levels = new float[spans.size()];
    for (int k = 0; k < levels.length; k++) {
      levels[k] = spans.remove().mean();
    }
    Arrays.sort(levels);
    for (int round = 0; round < ROUNDS; round++) {
      for (int k = 0, from = 0, to = 0; k < levels.length; k++, from = to) {
        while (to < sorted.length && !isNearerAbove(k, sorted[to])) {
          to++;
        }
        levels[k] = to > from ? Span.of(sorted, from, to).mean() : levels[k];
      }
    }
  }

  /** The number of the nearest level. */
  int code(float value) {
    int below = 0;
    for (int step = Integer.highestOneBit(levels.length); step > 0; step >>= 1) {
      below += below + step < levels.length && levels[below + step] <= value ? step : 0;
    }
    return isNearerAbove(below, value) ? below + 1 : below;
  }

  /** The levels, with the last repeated up to a length. */
  float[] padded(int length) {
    float[] padded = Arrays.copyOf(levels, length);
    Arrays.fill(padded, levels.length, length, levels[levels.length - 1]);
    return padded;
  }

  private boolean isNearerAbove(int level, float value) {
    return level + 1 < levels.length && levels[level + 1] - value < value - levels[level];
  }

  /** Evenly spaced rows and the extremes, sorted. Rare values, such as huge scales, show most. */
  private static float[] sample(List<Column> columns) {
    int rows = columns.getFirst().size();
    int stride = rows / SAMPLES + 1;
    int each = Math.ceilDiv(rows, stride) + 2;
    float[] sample = new float[each * columns.size()];
    int at = 0;
    for (Column column : columns) {
      float low = rows > 0 ? column.getFloat(0) : 0;
      float high = low;
      for (int row = 0; row < rows; row++) {
        float value = column.getFloat(row);
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
      for (int row = 0; row < rows; row += stride) {
        sample[at++] = column.getFloat(row);
      }
      sample[at++] = low;
      sample[at++] = high;
    }
    Arrays.sort(sample);
    return sample;
  }
}
