package org.stipple.scene;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.stream.Stream;

/** The type of the values in a column. */
public enum ScalarType {
  INT8(1),
  UINT8(1),
  INT16(2),
  UINT16(2),
  INT32(4),
  UINT32(4),
  FLOAT32(4),
  FLOAT64(8);

  private static final VarHandle SHORTS = view(short[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle FLOATS = view(float[].class);
  private static final VarHandle DOUBLES = view(double[].class);

  private final int bytes;

  ScalarType(int bytes) {
    this.bytes = bytes;
  }

  public int bytes() {
    return bytes;
  }

  public boolean isInteger() {
    return this != FLOAT32 && this != FLOAT64;
  }

  /** A type that holds every value of both this one and another. */
  ScalarType holding(ScalarType other) {
    if (other == this) {
      return this;
    }
    return Stream.of(this, other).allMatch(type -> type.bytes < 4 || type == FLOAT32)
        ? FLOAT32
        : FLOAT64;
  }

  /** Reads the little-endian value at a byte offset. A double holds every type exactly. */
  public double get(byte[] data, int offset) {
    return switch (this) {
      case INT8 -> data[offset];
      case UINT8 -> Byte.toUnsignedInt(data[offset]);
      case INT16 -> (short) SHORTS.get(data, offset);
      case UINT16 -> Short.toUnsignedInt((short) SHORTS.get(data, offset));
      case INT32 -> (int) INTS.get(data, offset);
      case UINT32 -> (double) Integer.toUnsignedLong((int) INTS.get(data, offset));
      case FLOAT32 -> (float) FLOATS.get(data, offset);
      case FLOAT64 -> (double) DOUBLES.get(data, offset);
    };
  }

  /**
   * Writes a value, little-endian, at a byte offset. Integer types round it and clamp it to their
   * range.
   */
  public void set(byte[] data, int offset, double value) {
    switch (this) {
      case INT8 -> data[offset] = (byte) whole(value, Byte.MIN_VALUE, Byte.MAX_VALUE);
      case UINT8 -> data[offset] = (byte) whole(value, 0, 0xff);
      case INT16 ->
          SHORTS.set(data, offset, (short) whole(value, Short.MIN_VALUE, Short.MAX_VALUE));
      case UINT16 -> SHORTS.set(data, offset, (short) whole(value, 0, 0xffff));
      case INT32 ->
          INTS.set(data, offset, (int) whole(value, Integer.MIN_VALUE, Integer.MAX_VALUE));
      case UINT32 -> INTS.set(data, offset, (int) whole(value, 0, 0xffffffffL));
      case FLOAT32 -> FLOATS.set(data, offset, (float) value);
      case FLOAT64 -> DOUBLES.set(data, offset, value);
    }
  }

  /** Copies one value bit for bit between byte offsets. */
  public void copy(byte[] from, int fromOffset, byte[] to, int toOffset) {
    if (bytes == 4) {
      INTS.set(to, toOffset, (int) INTS.get(from, fromOffset));
    } else if (bytes == 1) {
      to[toOffset] = from[fromOffset];
    } else {
      System.arraycopy(from, fromOffset, to, toOffset, bytes);
    }
  }

  /** The same for so many values, which lie a number of bytes apart on each side. */
  void copy(
      byte[] from,
      int fromOffset,
      int fromStride,
      byte[] to,
      int toOffset,
      int toStride,
      int count) {
    if (fromStride == bytes && toStride == bytes) {
      System.arraycopy(from, fromOffset, to, toOffset, count * bytes);
    } else if (bytes == 4) {
      copyInts(from, fromOffset, fromStride, to, toOffset, toStride, count);
    } else if (bytes == 1) {
      copyBytes(from, fromOffset, fromStride, to, toOffset, toStride, count);
    } else {
      for (int i = 0; i < count; i++) {
        copy(from, fromOffset + i * fromStride, to, toOffset + i * toStride);
      }
    }
  }

  /** A loop for each width is compiled sooner than one for all, and runs faster. */
  private static void copyInts(
      byte[] from,
      int fromOffset,
      int fromStride,
      byte[] to,
      int toOffset,
      int toStride,
      int count) {
    for (int i = 0, source = fromOffset, target = toOffset;
        i < count;
        i++, source += fromStride, target += toStride) {
      INTS.set(to, target, (int) INTS.get(from, source));
    }
  }

  private static void copyBytes(
      byte[] from,
      int fromOffset,
      int fromStride,
      byte[] to,
      int toOffset,
      int toStride,
      int count) {
    for (int i = 0, source = fromOffset, target = toOffset;
        i < count;
        i++, source += fromStride, target += toStride) {
      to[target] = from[source];
    }
  }

  private static long whole(double value, long min, long max) {
    return Math.clamp(Math.round(value), min, max);
  }

  private static VarHandle view(Class<?> array) {
    return MethodHandles.byteArrayViewVarHandle(array, ByteOrder.LITTLE_ENDIAN);
  }
}
