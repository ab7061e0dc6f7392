package org.stipple.gs.splats.formats;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.Parallel;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.VectorApi;

/**
 * A palette for the harmonics above degree 0, of which there must be some.
 *
 * @param entries one after the other, each with red, green and blue of its coefficients in turn
 * @param labels each splat's entry
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is passed on, never compared.
public record SharedHarmonics(float[] entries, int[] labels) {
  /** The most entries that SOG's labels can tell apart. */
  public static final int MOST = 1 << 16;

  private static final String ACTIVITY = "Choosing a palette of harmonics";
  private static final int ENTRIES_PER_CELL = 512;
  private static final int SAMPLES_PER_CELL = 256;
  private static final int ROUNDS = 6;

  /** The splats' own harmonics, unless they have more different ones than this. */
  public static Optional<SharedHarmonics> exact(SplatLayer splats, int most) {
    Column[] columns = splats.columns(names(splats));
    Map<IntBuffer, Integer> known = new HashMap<>();
    int[] labels = new int[splats.count()];
    IntBuffer key = IntBuffer.allocate(columns.length);
    for (int row = 0; row < labels.length; row++) {
      for (int d = 0; d < columns.length; d++) {
        key.put(d, Float.floatToIntBits(columns[d].getFloat(row)));
      }
      labels[row] = known.getOrDefault(key, known.size());
      if (labels[row] == most) {
        return Optional.empty();
      } else if (labels[row] == known.size()) {
        known.put(IntBuffer.wrap(key.array().clone()), labels[row]);
      }
    }
    float[] entries = new float[known.size() * columns.length];
    known.forEach(
        (entry, label) -> {
          for (int d = 0; d < columns.length; d++) {
            entries[label * columns.length + d] = Float.intBitsToFloat(entry.get(d));
          }
        });
    return Optional.of(new SharedHarmonics(entries, labels));
  }

  /**
   * Up to {@code size} entries, by k-means in two levels: a few cells, and within each a share of
   * the entries that follows its error. So a splat is compared with hundreds, and not with all.
   *
   * @param weights how much each splat's error counts; all are above 0
   */
  public static SharedHarmonics fit(
      SplatLayer splats, float[] weights, int size, Progress progress) {
    VectorApi.load();
    Column[] columns = splats.columns(names(splats));
    int cellCount = Math.ceilDiv(Math.min(size, splats.count()), ENTRIES_PER_CELL);
    int[] sample = Rows.NONE.complement(splats.count()).sample(SAMPLES_PER_CELL * cellCount);
    KMeans coarse = new KMeans(points(columns, sample), at(weights, sample), cellCount);
    var _ = coarse.fit(points(columns, sample), at(weights, sample), ROUNDS);
    int[] labels = new int[splats.count()];
    double[] errors = new double[splats.count()];
    Parallel.forBlocks(
        splats.count(),
        ACTIVITY,
        progress.part(0, 0.1),
        (from, to) -> {
          float[] points = points(columns, IntStream.range(from, to).toArray());
          System.arraycopy(coarse.nearest(points), 0, labels, from, to - from);
          for (int row = from; row < to; row++) {
            errors[row] = weights[row] * coarse.error(points, row - from, labels[row]);
          }
        });
    int[][] cells = members(labels, cellCount);
    int[] starts = shares(cells, errors, size);
    float[] entries = new float[starts[cells.length] * columns.length];
    AtomicInteger done = new AtomicInteger();
    IntStream.range(0, cells.length)
        .parallel()
        .forEach(
            cell -> {
              progress.advance(ACTIVITY, 0.1 + 0.9 * done.getAndIncrement() / cells.length);
              int[] rows = cells[cell];
              float[] points = points(columns, rows);
              float[] masses = at(weights, rows);
              KMeans fine = new KMeans(points, masses, starts[cell + 1] - starts[cell]);
              int[] within = fine.fit(points, masses, ROUNDS);
              for (int i = 0; i < rows.length; i++) {
                labels[rows[i]] = starts[cell] + within[i];
              }
              System.arraycopy(
                  fine.centres, 0, entries, starts[cell] * columns.length, fine.centres.length);
            });
    return new SharedHarmonics(entries, labels);
  }

  /** The splats that it was made of, with their entries for harmonics. */
  public SplatLayer applyTo(SplatLayer splats) {
    List<String> names = names(splats);
    Table table = splats.table();
    for (int d = 0; d < names.size(); d++) {
      int offset = d;
      table =
          table.with(
              names.get(d),
              Column.of(
                  ScalarType.FLOAT32,
                  labels.length,
                  row -> entries[labels[row] * names.size() + offset]));
    }
    return splats.withTable(table);
  }

  /** The rows of each cell that has any. */
  private static int[][] members(int[] labels, int cells) {
    IntStream.Builder[] rows = new IntStream.Builder[cells];
    Arrays.setAll(rows, _ -> IntStream.builder());
    for (int row = 0; row < labels.length; row++) {
      rows[labels[row]].add(row);
    }
    return Arrays.stream(rows)
        .map(cell -> cell.build().toArray())
        .filter(cell -> cell.length > 0)
        .toArray(int[][]::new);
  }

  /** Where each cell's entries start: each goes to the cell with the most error for an entry. */
  private static int[] shares(int[][] cells, double[] errors, int size) {
    double[] sums =
        Arrays.stream(cells)
            .mapToDouble(rows -> Arrays.stream(rows).mapToDouble(row -> errors[row]).sum())
            .toArray();
    int[] shares = new int[cells.length + 1];
    Arrays.fill(shares, 1, shares.length, 1);
    for (int given = cells.length; given < Math.min(size, errors.length); given++) {
      int neediest = 0;
      double most = -1;
      for (int cell = 0; cell < cells.length; cell++) {
        if (shares[cell + 1] < cells[cell].length && sums[cell] / shares[cell + 1] > most) {
          most = sums[cell] / shares[cell + 1];
          neediest = cell;
        }
      }
      shares[neediest + 1]++;
    }
    Arrays.parallelPrefix(shares, Integer::sum);
    return shares;
  }

  private static List<String> names(SplatLayer splats) {
    return SplatBuilder.restNames(splats.shDegree());
  }

  private static float[] points(Column[] columns, int[] rows) {
    float[] points = new float[Math.multiplyExact(rows.length, columns.length)];
    for (int d = 0; d < columns.length; d++) {
      for (int i = 0; i < rows.length; i++) {
        points[i * columns.length + d] = columns[d].getFloat(rows[i]);
      }
    }
    return points;
  }

  private static float[] at(float[] values, int[] rows) {
    float[] chosen = new float[rows.length];
    for (int i = 0; i < rows.length; i++) {
      chosen[i] = values[rows[i]];
    }
    return chosen;
  }
}
