package org.stipple.formats.mesh;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.stipple.scene.Column;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/**
 * A growing list of doubles. Each full chunk is packed into as few bytes as hold it exactly, and
 * whole numbers that rise evenly, as the starts of triangles do, take none.
 */
public final class Numbers {
  private static final int CHUNK_BITS = 12;
  private static final int CHUNK = 1 << CHUNK_BITS;
  private static final int MAX_COUNT = 2_000_000_000;

  /** Its values are the base plus the data's or, without data, plus so many steps. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Chunk(double base, double step, ScalarType type, byte[] data) {
    static final Chunk FORGOTTEN = new Chunk(Double.NaN, 0, ScalarType.UINT8, new byte[0]);

    double get(int index) {
      return base + (data.length == 0 ? step * index : type.get(data, index * type.bytes()));
    }

    static Chunk of(double[] values) {
      double step = values[1] - values[0];
      boolean even = true;
      boolean whole = true;
      boolean floats = true;
      int least = Integer.MAX_VALUE;
      int most = Integer.MIN_VALUE;
      for (int k = 0; k < CHUNK; k++) {
        double value = values[k];
        even &= value == values[0] + step * k;
        whole &= value == (int) value;
        floats &= value == (float) value || Double.isNaN(value);
        least = Math.min(least, (int) value);
        most = Math.max(most, (int) value);
      }
      if (whole && even) {
        return new Chunk(values[0], step, ScalarType.UINT8, FORGOTTEN.data);
      }
      ScalarType type =
          whole
              ? (long) most - least <= 0xffff ? ScalarType.UINT16 : ScalarType.UINT32
              : floats ? ScalarType.FLOAT32 : ScalarType.FLOAT64;
      double base = whole ? least : 0;
      byte[] data = new byte[CHUNK * type.bytes()];
      for (int k = 0; k < CHUNK; k++) {
        type.set(data, k * type.bytes(), values[k] - base);
      }
      return new Chunk(base, 0, type, data);
    }
  }

  private final List<Chunk> chunks = new ArrayList<>();
  private double[] tail = new double[4];
  private int size;
  private int forgotten;

  public static void checkCount(long count) throws IOException {
    if (count > MAX_COUNT) {
      throw new IOException("it has more than the limit of 2,000,000,000 coordinates or corners");
    }
  }

  /** So many empty ones. */
  public static List<Numbers> lists(int count) {
    return Stream.generate(Numbers::new).limit(count).toList();
  }

  /** Moves each list that has a value for every row of a table into a column of it. */
  public static Table drain(List<Numbers> lists, List<String> names, ScalarType type, Table table)
      throws IOException {
    Table next = table;
    for (int k = 0; k < lists.size(); k++) {
      if (lists.get(k).size() == table.rows()) {
        next = next.with(names.get(k), lists.get(k).drain(type));
      }
    }
    return next;
  }

  public Numbers add(double value) throws IOException {
    int index = size++ & (CHUNK - 1);
    if (index == tail.length) {
      tail = Arrays.copyOf(tail, 2 * index);
    }
    tail[index] = value;
    if (index == CHUNK - 1) {
      checkCount(size);
      chunks.add(Chunk.of(tail));
    }
    return this;
  }

  public int size() {
    return size;
  }

  public double get(int index) {
    int chunk = index >>> CHUNK_BITS;
    return chunk < chunks.size()
        ? chunks.get(chunk).get(index & (CHUNK - 1))
        : tail[index & (CHUNK - 1)];
  }

  public int getInt(int index) {
    return (int) get(index);
  }

  /** Frees the memory of the values before an index, which may not be asked for again. */
  public void forgetBefore(int index) {
    while (forgotten < Math.min(index >>> CHUNK_BITS, chunks.size())) {
      chunks.set(forgotten++, Chunk.FORGOTTEN);
    }
  }

  /** Moves the values into a column, and forgets them as that grows. */
  public Column drain(ScalarType type) throws IOException {
    return Column.read(
        type,
        size,
        new InputStream() {
          private int next;

          @Override
          public int read(byte[] target, int offset, int length) {
            for (int at = offset; at < offset + length; at += type.bytes()) {
              type.set(target, at, get(next++));
            }
            forgetBefore(next);
            return length;
          }

          @Override
          public int read() {
            throw new UnsupportedOperationException("a column reads whole values");
          }
        });
  }
}
