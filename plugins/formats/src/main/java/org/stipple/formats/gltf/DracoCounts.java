package org.stipple.formats.gltf;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads what Draco data announces, since its decoder allocates that before it checks anything. */
final class DracoCounts {
  private static final int HAS_METADATA = 0x8000;

  private final ByteBuffer in;

  private DracoCounts(byte[] data) {
    in = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The greater of its counts of points and faces. Data that ends early is a runtime exception. */
  static long of(byte[] data) throws IOException {
    return new DracoCounts(data).read();
  }

  private long read() throws IOException {
    in.position("DRACO".length());
    int version = 10 * in.get() + in.get();
    boolean mesh = in.get() != 0;
    boolean edgebreaker = in.get() != 0;
    if ((in.getShort() & HAS_METADATA) != 0 && version >= 13) {
      for (long attributes = varint(); attributes > 0; attributes--) {
        varint();
        skipMetadata();
      }
      skipMetadata();
    }
    if (!mesh) {
      return number(false);
    }
    boolean varints = version >= (edgebreaker ? 20 : 22);
    if (edgebreaker) {
      in.get();
      if (version < 22) {
        number(varints);
      }
    }
    long first = number(varints);
    return Math.max(first, number(varints));
  }

  /** Entries of a name and a value, and then named blocks of the same form. */
  private void skipMetadata() throws IOException {
    for (long open = 1; open > 0; ) {
      for (long entries = varint(); entries > 0; entries--) {
        skipBytes();
        skipBytes();
      }
      open += varint() - 1;
      if (open > 0) {
        skipBytes();
      }
    }
  }

  private void skipBytes() throws IOException {
    long length = varint();
    if (length > in.remaining()) {
      throw Gltf.damaged("its Draco data ends within its metadata");
    }
    in.position(in.position() + (int) length);
  }

  private long number(boolean varint) {
    return varint ? varint() : Integer.toUnsignedLong(in.getInt());
  }

  private long varint() {
    return Integer.toUnsignedLong(MeshoptIndices.varint(in));
  }
}
