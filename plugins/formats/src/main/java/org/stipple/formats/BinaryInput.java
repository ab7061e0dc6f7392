package org.stipple.formats;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Reads a little-endian file of any size from start to end. Reading past the end is an {@link
 * EOFException}.
 */
public final class BinaryInput implements AutoCloseable {
  private final FileChannel channel;
  private final long size;
  private final ByteBuffer buffer =
      ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN).limit(0);

  /** Where in the file the buffer's content ends. */
  private long filled;

  public BinaryInput(Path file) throws IOException {
    channel = FileChannel.open(file);
    size = channel.size();
  }

  private BinaryInput(BinaryInput original) {
    channel = original.channel;
    size = original.size;
    filled = original.position();
  }

  /** Another reader at the same place. Closing either closes both. */
  public BinaryInput fork() {
    return new BinaryInput(this);
  }

  public long size() {
    return size;
  }

  public void seek(long position) throws IOException {
    if (position < 0 || position > size) {
      throw new EOFException();
    }
    buffer.limit(0);
    filled = position;
  }

  /** The next bytes, which are allocated only if the file has them. */
  public ByteBuffer take(long bytes) throws IOException {
    if (bytes < 0 || bytes > remaining()) {
      throw new EOFException();
    }
    byte[] values = new byte[checkedCount(bytes, 1)];
    read(values, values.length);
    return ByteBuffer.wrap(values).order(ByteOrder.LITTLE_ENDIAN);
  }

  public long position() {
    return filled - buffer.remaining();
  }

  public long remaining() {
    return size - position();
  }

  /** Checks a count from the file before anything is allocated for it. */
  public int checkedCount(long count, long leastBytesEach) throws IOException {
    return checkedCount(count, leastBytesEach, remaining());
  }

  public static int checkedCount(long count, long leastBytesEach, long remaining)
      throws IOException {
    if (count < 0 || count > remaining / Math.max(1, leastBytesEach)) {
      throw new IOException(
          String.format(
              Locale.ROOT,
              "the file is cut off or damaged: it announces %s records, and only %,d bytes follow",
              Long.toUnsignedString(count),
              remaining));
    }
    if (count > Integer.MAX_VALUE - 16) {
      throw new IOException(
          count + " records are more than the 2,147,483,631 that Stipple can hold");
    }
    return (int) count;
  }

  /** The buffer, with at least this many bytes, up to 65,536, to be read. */
  public ByteBuffer next(int bytes) throws IOException {
    if (buffer.remaining() < bytes) {
      buffer.compact();
      fill(buffer, bytes);
      buffer.flip();
    }
    return buffer;
  }

  public void read(byte[] target, int length) throws IOException {
    int buffered = Math.min(length, buffer.remaining());
    buffer.get(target, 0, buffered);
    fill(ByteBuffer.wrap(target, buffered, length - buffered), length);
  }

  public void skip(long bytes) throws IOException {
    if (bytes < 0 || bytes > remaining()) {
      throw new EOFException();
    }
    int buffered = (int) Math.min(bytes, buffer.remaining());
    buffer.position(buffer.position() + buffered);
    filled += bytes - buffered;
  }

  /** The bytes before the next {@code end}, which is read too. */
  public byte[] readUntil(int end, int limit) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (byte value = next(1).get(); value != end; value = next(1).get()) {
      if (bytes.size() == limit) {
        throw new IOException("the file is damaged: a line or name runs past " + limit + " bytes");
      }
      bytes.write(value);
    }
    return bytes.toByteArray();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private void fill(ByteBuffer target, int until) throws IOException {
    while (target.position() < until) {
      int read = channel.read(target, filled);
      if (read < 0) {
        throw new EOFException();
      }
      filled += read;
    }
  }
}
