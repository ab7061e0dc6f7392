package org.stipple.gs.splats.formats;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.stipple.scene.Column;

/**
 * Records with a byte for each of many columns, as harmonics have. They are most of a file, so a
 * block of them is converted a column at a time, in tight loops.
 */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer is a whole array.
final class ByteColumns {
  /** A value's byte is the whole part of {@code factor value + offset}, shifted up and clamped. */
  record Steps(float factor, float offset, int shift) {
    /** The nearest of the 256 that span a range. */
    static Steps across(Range range) {
      double factor = 255 / (range.high() - range.low());
      return new Steps((float) factor, (float) (0.5 - factor * range.low()), 0);
    }
  }

  private ByteColumns() {}

  static Records.Block encoder(Column[] columns, List<Steps> steps) {
    return (bytes, at, stride, first, rows) -> {
      float[] values = new float[rows];
      int[] counted = new int[rows];
      for (int k = 0; k < columns.length; k++) {
        columns[k].copyTo(first, rows, values);
        count(values, steps.get(k), counted);
        scatter(counted, bytes.array(), at + k, stride);
      }
    };
  }

  /** {@code offsets} say where in a record each column's byte is. */
  static Records.Block decoder(
      Column.Builder[] columns, int[] offsets, IntToDoubleFunction meaning) {
    int[] floatBits =
        IntStream.range(0, 256)
            .map(b -> Float.floatToRawIntBits((float) meaning.applyAsDouble(b)))
            .toArray();
    return (bytes, at, stride, first, rows) -> {
      ByteBuffer floats = Records.buffer(rows * Float.BYTES);
      for (int k = 0; k < columns.length; k++) {
        decode(bytes.array(), at + offsets[k], stride, floatBits, floats);
        columns[k].copyFrom(first, rows, floats.array(), 0, Float.BYTES);
      }
    };
  }

  /** A loop of its own, which the compiler can vectorise. */
  private static void count(float[] values, Steps steps, int[] counted) {
    for (int i = 0; i < values.length; i++) {
      int step = Math.max(0, Math.min(256, (int) (values[i] * steps.factor + steps.offset)));
      counted[i] = Math.min(255, step << steps.shift);
    }
  }

  private static void scatter(int[] counted, byte[] bytes, int at, int stride) {
    for (int i = 0, to = at; i < counted.length; i++, to += stride) {
      bytes[to] = (byte) counted[i];
    }
  }

  private static void decode(byte[] bytes, int at, int stride, int[] floatBits, ByteBuffer floats) {
    for (int i = 0; i < floats.capacity() / Float.BYTES; i++) {
      floats.putInt(i * Float.BYTES, floatBits[bytes[at + i * stride] & 255]);
    }
  }
}
