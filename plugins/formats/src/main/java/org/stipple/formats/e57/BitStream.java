package org.stipple.formats.e57;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Supplier;
import org.stipple.scene.Column;
import org.stipple.scene.ScalarType;

/** One field of a scan's points: packed bits that arrive packet by packet, and become columns. */
final class BitStream {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Room to read a whole word past any value. */
  private static final int SPARE = 16;

  /** A file whose fields lie further apart than this cannot be read as a stream. */
  private static final int MOST_BYTES = 1 << 30;

  final String name;
  final ScalarType type;
  final int bits;

  /** The range that its type declares. */
  final double low;

  final double high;

  private final boolean floats;
  private final long minimum;
  private final double scale;
  private final double offset;
  private byte[] bytes = new byte[SPARE];
  private int filled;
  private long bit;

  BitStream(Xml field, String name) throws IOException {
    this.name = name;
    floats = field.attribute("type").equals("Float");
    scale = field.real("scale", 1);
    offset = field.real("offset", 0);
    if (floats) {
      type =
          field.attribute("precision").equals("single") ? ScalarType.FLOAT32 : ScalarType.FLOAT64;
      bits = 8 * type.bytes();
      minimum = 0;
      low = field.real("minimum", Double.NEGATIVE_INFINITY);
      high = field.real("maximum", Double.POSITIVE_INFINITY);
      return;
    }
    minimum = field.whole("minimum", Long.MIN_VALUE);
    long maximum = field.whole("maximum", Long.MAX_VALUE);
    if (maximum < minimum) {
      throw new IOException(
          "the E57 is damaged: the limits of " + name + " are the wrong way round");
    }
    bits = 64 - Long.numberOfLeadingZeros(maximum - minimum);
    low = minimum * scale + offset;
    high = maximum * scale + offset;
    if (scale != 1 || offset != 0) {
      boolean position = name.startsWith("cartesian") || name.startsWith("spherical");
      type =
          !position && bits <= 20 && offset == 0 && Math.abs(minimum >> 20) <= 1
              ? ScalarType.FLOAT32
              : ScalarType.FLOAT64;
    } else if (minimum >= 0 && maximum <= 0xffff) {
      type = maximum <= 0xff ? ScalarType.UINT8 : ScalarType.UINT16;
    } else {
      type =
          minimum == (int) minimum && maximum == (int) maximum
              ? ScalarType.INT32
              : ScalarType.FLOAT64;
    }
  }

  void add(byte[] packet, int start, int length) throws IOException {
    if (filled + length + SPARE > bytes.length) {
      int used = (int) (bit >>> 3);
      filled -= used;
      bit &= 7;
      if (filled > MOST_BYTES / 2) {
        throw new IOException("the E57 has over 500 MB of " + name + " before its other fields");
      }
      bytes = Arrays.copyOfRange(bytes, used, used + 2 * (filled + length) + SPARE);
    }
    System.arraycopy(packet, start, bytes, filled, length);
    filled += length;
  }

  /** How many values have arrived and not been taken. */
  long available() {
    return bits == 0 ? Long.MAX_VALUE : (8L * filled - bit) / bits;
  }

  /** Takes so many values, which any thread may then unpack. */
  Supplier<Column> take(int rows) {
    long end = bit + (long) rows * bits;
    byte[] packed = Arrays.copyOfRange(bytes, (int) (bit >>> 3), (int) (end >>> 3) + SPARE);
    int first = (int) (bit & 7);
    bit = end;
    return () -> Column.of(type, rows, row -> value(packed, first + row * bits));
  }

  private double value(byte[] packed, int at) {
    int shift = at & 7;
    long raw = (long) LONGS.get(packed, at >>> 3) >>> shift;
    if (shift + bits > 64) {
      raw |= (long) packed[(at >>> 3) + 8] << (64 - shift);
    }
    if (floats) {
      return bits == 32 ? Float.intBitsToFloat((int) raw) : Double.longBitsToDouble(raw);
    }
    return ((bits == 64 ? raw : raw & ((1L << bits) - 1)) + minimum) * scale + offset;
  }
}
