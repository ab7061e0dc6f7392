package org.stipple.scene;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list of numbers, one for each row of a {@link Table}.
 *
 * <p>The values lie in chunks, which an edited copy shares with its original until it writes to
 * them. That makes snapshots cheap, and lets a column outgrow 2 GB.
 */
public final class Column {
  private static final int CHUNK_BITS = 16;

  /** To a column of whole chunks, another is appended without copying. */
  public static final int CHUNK_ROWS = 1 << CHUNK_BITS;

  private final ScalarType type;
  private final int size;
  private final byte[][] chunks;

  /** Found on demand. Two threads may both find it. */
  private @Nullable Span span;

  private Column(ScalarType type, int size, byte[][] chunks) {
    this.type = type;
    this.size = size;
    this.chunks = chunks;
  }

  /** Starts a column of zeros. */
  public static Builder builder(ScalarType type, int size) {
    return new Column(type, 0, new byte[0][]).resized(size);
  }

  public static Column of(float[] values) {
    Column column = builder(ScalarType.FLOAT32, values.length).build();
    for (int chunk = 0; chunk < column.chunks.length; chunk++) {
      FloatBuffer target = column.floats(chunk);
      target.put(values, chunk << CHUNK_BITS, target.remaining());
    }
    return column;
  }

  public static Column of(ScalarType type, int size, IntToDoubleFunction valueOfRow) {
    Builder builder = builder(type, size);
    for (int row = 0; row < size; row++) {
      builder.set(row, valueOfRow.applyAsDouble(row));
    }
    return builder.build();
  }

  /** One value in every row. Its chunks are one, so it takes next to no memory. */
  public static Column filled(ScalarType type, int size, double value) {
    byte[] whole = of(type, Math.min(size, CHUNK_ROWS), _ -> value).toBytes();
    byte[][] chunks = new byte[Math.ceilDiv(size, CHUNK_ROWS)][];
    Arrays.fill(chunks, whole);
    if (size % CHUNK_ROWS != 0) {
      chunks[chunks.length - 1] = Arrays.copyOf(whole, offset(type, size));
    }
    return new Column(type, size, chunks);
  }

  /** Reads so many little-endian values. */
  public static Column read(ScalarType type, int size, InputStream in) throws IOException {
    byte[][] chunks = new byte[Math.ceilDiv(size, CHUNK_ROWS)][];
    for (int chunk = 0; chunk < chunks.length; chunk++) {
      chunks[chunk] = new byte[Math.min(CHUNK_ROWS, size - (chunk << CHUNK_BITS)) * type.bytes()];
      if (in.readNBytes(chunks[chunk], 0, chunks[chunk].length) < chunks[chunk].length) {
        throw new EOFException();
      }
    }
    return new Column(type, size, chunks);
  }

  public static Column of(byte[] values) {
    Builder builder = builder(ScalarType.UINT8, values.length);
    builder.copyFrom(0, values.length, values, 0, 1);
    return builder.build();
  }

  /** Writes its values, bit for bit and little-endian. */
  public void write(OutputStream out) throws IOException {
    for (byte[] chunk : chunks) {
      out.write(chunk);
    }
  }

  /** A copy of its values as they are stored. */
  public byte[] toBytes() {
    ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(size, type.bytes()));
    Arrays.stream(chunks).forEach(bytes::put);
    return bytes.array();
  }

  public ScalarType type() {
    return type;
  }

  public int size() {
    return size;
  }

  public double get(int row) {
    return type.get(chunks[row >>> CHUNK_BITS], offset(type, row));
  }

  public float getFloat(int row) {
    return (float) get(row);
  }

  public int getInt(int row) {
    return (int) get(row);
  }

  /** A copy of all values, for arithmetic in a tight loop. */
  public float[] toFloats() {
    float[] values = new float[size];
    copyTo(0, size, values);
    return values;
  }

  /** Copies the values of {@code count} rows to the start of an array. */
  public void copyTo(int firstRow, int count, float[] values) {
    for (int done = 0, some; done < count; done += some) {
      int row = firstRow + done;
      some = Math.min(count - done, CHUNK_ROWS - (row & (CHUNK_ROWS - 1)));
      if (type == ScalarType.FLOAT32) {
        floats(row >>> CHUNK_BITS).get(row & (CHUNK_ROWS - 1), values, done, some);
      } else if (type == ScalarType.UINT8) {
        widen(chunks[row >>> CHUNK_BITS], offset(type, row), values, done, some);
      } else {
        for (int i = 0; i < some; i++) {
          values[done + i] = getFloat(row + i);
        }
      }
    }
  }

  /** The least and the greatest value, as floats. */
  public Span span() {
    Span known = span;
    if (known == null) {
      known = type == ScalarType.FLOAT32 ? Span.EMPTY : Span.of(this);
      for (int chunk = 0; chunk < chunks.length && type == ScalarType.FLOAT32; chunk++) {
        known = known.and(Span.ofBits(bytes(chunk).asIntBuffer()));
      }
      span = known;
    }
    return known;
  }

  /**
   * Copies rows, bit for bit and little-endian, into records that lie {@code stride} bytes apart.
   */
  public void copyTo(int firstRow, int count, byte[] records, int offset, int stride) {
    for (int done = 0, some; done < count; done += some) {
      int row = firstRow + done;
      some = Math.min(count - done, toChunkEnd(row, row));
      type.copy(
          chunks[row >>> CHUNK_BITS],
          offset(type, row),
          type.bytes(),
          records,
          offset + done * stride,
          stride,
          some);
    }
  }

  /** A column whose row {@code i} is this one's row {@code rows[i]}. */
  public Column gather(int[] rows) {
    byte[][] next = new byte[Math.ceilDiv(rows.length, CHUNK_ROWS)][];
    Arrays.setAll(next, chunk -> gather(rows, chunk << CHUNK_BITS));
    return new Column(type, rows.length, next);
  }

  private byte[] gather(int[] rows, int first) {
    int count = Math.min(CHUNK_ROWS, rows.length - first);
    byte[] chunk = new byte[count * type.bytes()];
    for (int i = 0; i < count; i++) {
      int row = rows[first + i];
      type.copy(chunks[row >>> CHUNK_BITS], offset(type, row), chunk, i * type.bytes());
    }
    return chunk;
  }

  /**
   * This column followed by another. Where their types differ, it has one that holds both exactly.
   */
  public Column append(Column tail) {
    ScalarType both = type.holding(tail.type);
    if (both != type) {
      return of(both, size, this::get).append(tail);
    }
    if (size % CHUNK_ROWS == 0 && tail.type == type) {
      byte[][] next = Arrays.copyOf(chunks, chunks.length + tail.chunks.length);
      System.arraycopy(tail.chunks, 0, next, chunks.length, tail.chunks.length);
      Column whole = new Column(type, Math.addExact(size, tail.size), next);
      Span first = size == 0 ? Span.EMPTY : span;
      Span second = tail.span;
      whole.span = first == null || second == null ? null : first.and(second);
      return whole;
    }
    Builder builder = resized(Math.addExact(size, tail.size));
    for (int row = 0, some; row < tail.size; row += some) {
      some = tail.type == type ? Math.min(tail.size - row, toChunkEnd(row, size + row)) : 1;
      if (some == 1) {
        builder.copyFrom(size + row, tail, row);
      } else {
        System.arraycopy(
            tail.chunks[row >>> CHUNK_BITS],
            offset(type, row),
            builder.writable(size + row),
            offset(type, size + row),
            some * type.bytes());
      }
    }
    return builder.build();
  }

  /** A copy in which these rows have another column's values, in order. */
  public Column scatter(int[] rows, Column values) {
    Builder builder = edit();
    for (int i = 0; i < rows.length; i++) {
      builder.copyFrom(rows[i], values, i);
    }
    return builder.build();
  }

  /** Starts an edited copy. */
  public Builder edit() {
    return resized(size);
  }

  /** Adds this column's storage to an identity set, and returns how many bytes were new to it. */
  long claim(Set<Object> seen) {
    if (!seen.add(this)) {
      return 0;
    }
    long bytes = 0;
    for (byte[] chunk : chunks) {
      bytes += seen.add(chunk) ? chunk.length : 0;
    }
    return bytes;
  }

  private Builder resized(int rows) {
    byte[][] next = new byte[Math.ceilDiv(rows, CHUNK_ROWS)][];
    boolean[] owned = new boolean[next.length];
    for (int chunk = 0; chunk < next.length; chunk++) {
      int length = Math.min(CHUNK_ROWS, rows - (chunk << CHUNK_BITS)) * type.bytes();
      byte[] old = chunk < chunks.length ? chunks[chunk] : new byte[0];
      owned[chunk] = old.length != length;
      next[chunk] = owned[chunk] ? Arrays.copyOf(old, length) : old;
    }
    return new Builder(type, rows, next, owned);
  }

  private static void widen(byte[] bytes, int from, float[] values, int to, int count) {
    for (int i = 0; i < count; i++) {
      values[to + i] = Byte.toUnsignedInt(bytes[from + i]);
    }
  }

  private FloatBuffer floats(int chunk) {
    return bytes(chunk).asFloatBuffer();
  }

  private ByteBuffer bytes(int chunk) {
    return ByteBuffer.wrap(chunks[chunk]).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** How many rows follow both of these in their chunks, themselves included. */
  private static int toChunkEnd(int row, int other) {
    return CHUNK_ROWS - Math.max(row & (CHUNK_ROWS - 1), other & (CHUNK_ROWS - 1));
  }

  private static int offset(ScalarType type, int row) {
    return (row & (CHUNK_ROWS - 1)) * type.bytes();
  }

  /** A column being written. Several threads may fill different rows of a new one. */
  public static final class Builder {
    private final ScalarType type;
    private final int size;
    private final byte[][] chunks;
    private final boolean[] owned;

    private Builder(ScalarType type, int size, byte[][] chunks, boolean[] owned) {
      this.type = type;
      this.size = size;
      this.chunks = chunks;
      this.owned = owned;
    }

    public void set(int row, double value) {
      type.set(writable(row), offset(type, row), value);
    }

    /** Fills rows from little-endian records that lie {@code stride} bytes apart. */
    public void copyFrom(int firstRow, int count, byte[] records, int offset, int stride) {
      int width = type.bytes();
      for (int done = 0, some; done < count; done += some) {
        int row = firstRow + done;
        some = Math.min(count - done, toChunkEnd(row, row));
        type.copy(
            records, offset + done * stride, stride, writable(row), offset(type, row), width, some);
      }
    }

    private void copyFrom(int row, Column source, int sourceRow) {
      if (source.type == type) {
        type.copy(
            source.chunks[sourceRow >>> CHUNK_BITS],
            offset(type, sourceRow),
            writable(row),
            offset(type, row));
      } else {
        set(row, source.get(sourceRow));
      }
    }

    public Column build() {
      Arrays.fill(owned, false);
      return new Column(type, size, chunks.clone());
    }

    private byte[] writable(int row) {
      int chunk = row >>> CHUNK_BITS;
      if (!owned[chunk]) {
        chunks[chunk] = chunks[chunk].clone();
        owned[chunk] = true;
      }
      return chunks[chunk];
    }
  }
}
