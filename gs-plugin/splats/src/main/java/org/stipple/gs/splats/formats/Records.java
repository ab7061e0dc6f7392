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
final class Records {
  private static final int BATCH_BYTES = 1 << 22;

  /** Decodes or encodes the record that lies {@code at} an index. */
  interface Coder {
    void code(ByteBuffer bytes, int at, int row);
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
      ByteBuffer batch, int first, int rows, int stride, Progress progress, Coder coder) {
    Parallel.forBlocks(
        rows,
        "Reading",
        progress,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            coder.code(batch, i * stride, first + i);
          }
        });
  }
}
