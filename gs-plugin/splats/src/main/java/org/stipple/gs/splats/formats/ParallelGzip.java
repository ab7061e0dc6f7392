package org.stipple.gs.splats.formats;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * A gzip stream that all cores deflate. Each large write is cut into pieces that end on a byte, so
 * they join into one member, which is all that some readers of SPZ read.
 */
final class ParallelGzip extends OutputStream {
  private static final int PIECE = 1 << 17;
  private static final int SAMPLE = 1 << 15;

  /** Deflate, with no name, time or system. */
  private static final byte[] HEADER = {0x1f, (byte) 0x8b, 8, 0, 0, 0, 0, 0, 0, (byte) 0xff};

  /** An empty block that is marked as the last. */
  private static final byte[] LAST_BLOCK = {3, 0};

  private final OutputStream out;
  private final CRC32 sum = new CRC32();
  private long size;

  ParallelGzip(OutputStream out) throws IOException {
    this.out = out;
    out.write(HEADER);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value});
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    sum.update(bytes, offset, length);
    size += length;
    int strategy = strategyFor(bytes, offset, length);
    List<ByteArrayOutputStream> pieces =
        IntStream.range(0, Math.ceilDiv(length, PIECE))
            .parallel()
            .mapToObj(
                k ->
                    deflate(
                        bytes, offset + k * PIECE, Math.min(PIECE, length - k * PIECE), strategy))
            .toList();
    for (ByteArrayOutputStream piece : pieces) {
      piece.writeTo(out);
    }
  }

  /** Ends the gzip, and leaves the stream under it open. */
  void finish() throws IOException {
    out.write(LAST_BLOCK);
    out.write(Records.buffer(8).putInt((int) sum.getValue()).putInt((int) size).array());
  }

  /**
   * Trained values seldom repeat, and the search for repeats is then slow and gains nothing. A
   * sample from the middle shows whether it pays.
   */
  private static int strategyFor(byte[] bytes, int offset, int length) {
    int size = Math.min(length, SAMPLE);
    int start = offset + (length - size) / 2;
    int searched = deflate(bytes, start, size, Deflater.DEFAULT_STRATEGY).size();
    int plain = deflate(bytes, start, size, Deflater.HUFFMAN_ONLY).size();
    return searched < 0.97 * plain ? Deflater.DEFAULT_STRATEGY : Deflater.HUFFMAN_ONLY;
  }

  private static ByteArrayOutputStream deflate(byte[] bytes, int offset, int length, int strategy) {
    ByteArrayOutputStream piece = new ByteArrayOutputStream(length / 2);
    byte[] buffer = new byte[1 << 16];
    try (Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true)) {
      // A new strategy takes a call of its own, which must not flush.
      deflater.setStrategy(strategy);
      piece.write(buffer, 0, deflater.deflate(buffer));
      deflater.setInput(bytes, offset, length);
      for (int some = buffer.length; some == buffer.length; ) {
        some = deflater.deflate(buffer, 0, buffer.length, Deflater.SYNC_FLUSH);
        piece.write(buffer, 0, some);
      }
    }
    return piece;
  }
}
