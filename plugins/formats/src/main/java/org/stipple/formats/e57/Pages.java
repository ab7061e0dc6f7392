package org.stipple.formats.e57;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;
import org.stipple.formats.BinaryInput;

/**
 * An E57 file without the checksum that ends each of its pages. A page is checked as it is read.
 */
final class Pages {
  static final int HEADER_BYTES = 48;

  private final BinaryInput in;
  private final ByteBuffer page;
  private final int payload;
  private final CRC32C sum = new CRC32C();

  Pages(BinaryInput in, long pageBytes) throws IOException {
    if (pageBytes < 64 || pageBytes > 1 << 20) {
      throw new IOException("the E57 header is damaged: its pages have " + pageBytes + " bytes");
    }
    this.in = in;
    page = ByteBuffer.allocate((int) pageBytes);
    payload = page.capacity() - 4;
  }

  /** To an offset in the file as it is, checksums included. */
  void seek(long physical) throws IOException {
    if (physical < 0 || physical % page.capacity() >= payload) {
      throw new IOException("the E57 is damaged: nothing can start at byte " + physical);
    }
    in.seek(physical - physical % page.capacity());
    load();
    page.position((int) (physical % page.capacity()));
  }

  long size() {
    return in.size();
  }

  long remaining() {
    return in.remaining() + page.remaining();
  }

  ByteBuffer take(int bytes) throws IOException {
    if (bytes > remaining()) {
      throw new EOFException();
    }
    byte[] values = new byte[bytes];
    for (int at = 0, some; at < bytes; at += some) {
      if (!page.hasRemaining()) {
        load();
      }
      some = Math.min(bytes - at, page.remaining());
      page.get(values, at, some);
    }
    return ByteBuffer.wrap(values).order(ByteOrder.LITTLE_ENDIAN);
  }

  private void load() throws IOException {
    long start = in.position();
    in.next(Math.min(page.capacity(), 1 << 16));
    in.read(page.array(), page.capacity());
    sum.reset();
    sum.update(page.array(), 0, payload);
    // Unlike all else in the file, it is big-endian.
    if (page.clear().getInt(payload) != (int) sum.getValue()) {
      throw new IOException(
          "the E57 is damaged: the page at byte " + start + " fails its checksum");
    }
    page.limit(payload);
  }
}
