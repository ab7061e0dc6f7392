package org.stipple.formats.mesh;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.stipple.scene.Column;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/** A growing list of doubles. It grows by chunks, so that nothing is copied. */
public final class Numbers {
  private static final int CHUNK_BITS = 14;
  private static final int MASK = (1 << CHUNK_BITS) - 1;
  private static final int MAX_COUNT = 2_000_000_000;

  private double[][] chunks = new double[1][];
  private int size;

  public static void checkCount(long count) throws IOException {
    if (count > MAX_COUNT) {
      throw new IOException("it has more than the limit of 2,000,000,000 coordinates or corners");
    }
  }

  public Numbers add(double value) throws IOException {
    int chunk = size >>> CHUNK_BITS;
    if ((size & MASK) == 0) {
      checkCount(size);
      chunks = chunk < chunks.length ? chunks : Arrays.copyOf(chunks, 2 * chunk);
      chunks[chunk] = new double[MASK + 1];
    }
    chunks[chunk][size++ & MASK] = value;
    return this;
  }

  public int size() {
    return size;
  }

  public double get(int index) {
    return chunks[index >>> CHUNK_BITS][index & MASK];
  }

  /** Deals the numbers out to columns, a row at a time. */
  public Table table(List<String> names, ScalarType type) {
    int width = names.size();
    Table table = Table.ofRows(size / width);
    for (String name : names) {
      int offset = names.indexOf(name);
      table = table.with(name, Column.of(type, table.rows(), row -> get(row * width + offset)));
    }
    return table;
  }
}
