package org.stipple.gs.splats.formats;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.stipple.scene.Parallel;
import org.stipple.scene.Progress;

/** Streams little-endian records of one size, and converts each batch of them on all cores. */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer is a whole array.
final class Records {
  private static final int BATCH_BYTES = 1 << 22;

  /** Decodes or encodes so many records, which lie from an index on. */
  interface Block {
    void code(ByteBuffer bytes, int at, int stride, int firstRow, int rows);
  }

  /** The same for one record. */
  interface Coder extends Block {
    void code(ByteBuffer bytes, int at, int row);

    @Override
    default void code(ByteBuffer bytes, int at, int stride, int firstRow, int rows) {
      for (int i = 0; i < rows; i++) {
        code(bytes, at + i * stride, firstRow + i);
      }
    }
  }

  /** Fills the start of an array, or fails. */
  interface Source {
    void read(byte[] target, int length) throws IOException;

    static Source of(InputStream in) {
      return (target, length) -> {
        if (in.readNBytes(target, 0, length) < length) {
          throw new EOFException();
        }
      };
    }
  }

  private Records() {}

  static void read(Source in, int count, int stride, Progress progress, Coder decoder)
      throws IOException {
    readBlocks(in, count, stride, progress, decoder);
  }

  static void readBlocks(Source in, int count, int stride, Progress progress, Block decoder)
      throws IOException {
    int most = batchRows(count, stride);
    ByteBuffer batch = buffer(most * stride);
    for (int first = 0, rows; first < count; first += rows) {
      progress.advance("Reading", (double) first / count);
      rows = Math.min(most, count - first);
      in.read(batch.array(), rows * stride);
      code(batch, first, rows, stride, Progress.NONE, decoder);
    }
  }

  static void write(OutputStream out, int count, int stride, Progress progress, Coder encoder)
      throws IOException {
    writeBlocks(out, count, stride, progress, encoder);
  }

  static void writeBlocks(OutputStream out, int count, int stride, Progress progress, Block encoder)
      throws IOException {
    int most = batchRows(count, stride);
    ByteBuffer batch = buffer(most * stride);
    for (int first = 0, rows; first < count; first += rows) {
      progress.advance("Writing", (double) first / count);
      rows = Math.min(most, count - first);
      code(batch, first, rows, stride, Progress.NONE, encoder);
      out.write(batch.array(), 0, rows * stride);
    }
  }

  /** The next so many bytes. */
  static ByteBuffer next(Source in, int length) throws IOException {
    ByteBuffer bytes = buffer(length);
    in.read(bytes.array(), length);
    return bytes;
  }

  static ByteBuffer buffer(int length) {
    return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
  }

  static int unsigned(ByteBuffer bytes, int at) {
    return Byte.toUnsignedInt(bytes.get(at));
  }

  static long unsignedInt(ByteBuffer bytes, int at) {
    return Integer.toUnsignedLong(bytes.getInt(at));
  }

  private static int batchRows(int count, int stride) {
    return Math.min(count, Math.ceilDiv(BATCH_BYTES, Math.max(1, stride)));
  }

  /** Converts the records at the start of a buffer, which are the rows from {@code first} on. */
  static void code(
      ByteBuffer batch, int first, int rows, int stride, Progress progress, Block coder) {
    Parallel.forBlocks(
        rows,
        "Reading",
        progress,
        (from, to) -> coder.code(batch, from * stride, stride, first + from, to - from));
  }
}
