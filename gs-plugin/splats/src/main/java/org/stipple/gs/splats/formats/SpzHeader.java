package org.stipple.gs.splats.formats;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.stipple.gs.splats.Harmonics;
import org.stipple.scene.Progress;

/** The first 16 bytes of an SPZ, which before version 4 lie inside its gzip stream. */
record SpzHeader(int version, long count, int degree, int fractionalBits, int flags) {
  static final String MAGIC = "NGSP";
  static final int BYTES = 16;

  /** Version 4 adds where its table of streams is, and 12 bytes of zeros. */
  static final int PLAIN_BYTES = 32;

  static final int ANTIALIASED = 1;
  static final int EXTENDED = 2;

  /** What the bytes 0 to 255 span. */
  static final Range COLOURS = new Range(-0.5 / 0.15, 0.5 / 0.15);

  static final Range LOG_SIZES = new Range(-10, 255 / 16.0 - 10);
  static final Range HARMONICS = new Range(-1, 127 / 128.0);

  /** Each side of zero, in a rotation's field. */
  static final int TURN_STEPS = 511;

  private static final int MAGIC_BITS = 0x5053474e;

  static SpzHeader of(ByteBuffer bytes) throws IOException {
    if (bytes.getInt(0) != MAGIC_BITS) {
      throw new IOException("not an SPZ file");
    }
    int version = bytes.getInt(4);
    if (version < 1 || version > 4) {
      throw new IOException("it is an SPZ of version " + version + ", and Stipple reads 1 to 4");
    }
    return new SpzHeader(
        version,
        Records.unsignedInt(bytes, 8),
        Records.unsigned(bytes, 12),
        Records.unsigned(bytes, 13),
        Records.unsigned(bytes, 14));
  }

  byte[] bytes() {
    return Records.buffer(BYTES)
        .putInt(MAGIC_BITS)
        .putInt(version)
        .putInt((int) count)
        .put((byte) degree)
        .put((byte) fractionalBits)
        .put((byte) flags)
        .put((byte) (version < 4 ? 0 : streams()))
        .array();
  }

  boolean has(int flag) {
    return (flags & flag) != 0;
  }

  /** A splat's bytes of position, opacity, colour, size, rotation and harmonics, in that order. */
  int[] strides() {
    return new int[] {
      version == 1 ? 6 : 9, 1, 3, 3, version < 3 ? 3 : 4, 3 * Harmonics.restCount(degree)
    };
  }

  /** An attribute with no bytes has no stream. */
  int streams() {
    return count == 0 ? 0 : degree == 0 ? 5 : 6;
  }

  Progress share(int attribute, Progress whole) {
    return whole.part((double) attribute / streams(), (attribute + 1.0) / streams());
  }

  /** The size of all attributes, unpacked. */
  long bodyBytes() {
    return count * IntStream.of(strides()).sum();
  }
}
