package org.stipple.formats.text;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.BinaryInput;
import org.stipple.scene.Progress;

/** Cuts a text file into blocks of whole lines, which any thread can then parse. */
public final class TextBlocks implements AutoCloseable {
  /** Also the limit on a line. */
  private static final int BLOCK_BYTES = 1 << 21;

  /**
   * Whole lines.
   *
   * @param firstLine the number of its first line, from 1
   * @param rows how many of its lines are neither blank nor comments
   */
  public record Block(ByteBuffer bytes, long firstLine, int rows) {}

  private final InputStream in;
  private final long size;
  private final byte[] buffer;
  private int start;
  private int end;
  private boolean ended;
  private long line = 1;
  private long taken;

  public TextBlocks(Path file) throws IOException {
    size = Files.size(file);
    buffer = new byte[(int) Math.min(BLOCK_BYTES, size + 3)];
    in = Files.newInputStream(file);
    refill();
    start = buffer[0] == (byte) 0xef && buffer[1] == (byte) 0xbb && end >= 3 ? 3 : 0;
  }

  /** The next lines, with at least one row and at most so many, or null at the end. */
  public @Nullable Block next(long mostRows) throws IOException {
    while (true) {
      int at = start;
      int rows = 0;
      long firstLine = line;
      while (at < end && rows < mostRows) {
        int first = at;
        while (first < end && (buffer[first] == ' ' || buffer[first] == '\t')) {
          first++;
        }
        int stop = lineEnd(buffer, first, end);
        if (stop >= end - 1 && !ended) {
          break;
        }
        rows += stop > first && !Cells.isComment(buffer, first, stop) ? 1 : 0;
        line++;
        at = afterLineEnd(buffer, stop, end);
      }
      int from = start;
      taken += at - start;
      start = at;
      if (rows > 0) {
        return new Block(ByteBuffer.wrap(Arrays.copyOfRange(buffer, from, at)), firstLine, rows);
      }
      if (ended) {
        return null;
      }
      refill();
    }
  }

  /** The same, of rows that a header has announced. */
  public Block expect(long mostRows) throws IOException {
    Block block = next(mostRows);
    if (block == null) {
      throw new EOFException();
    }
    return block;
  }

  /** Moves to the next row, by itself. */
  public Cells row() throws IOException {
    Cells cells = new Cells(expect(1), Dialect.PLAIN);
    cells.nextRow();
    return cells;
  }

  /** Refuses a count of rows, of so many values each, that the rest of the file cannot hold. */
  public void checkCount(long rows, int values) throws IOException {
    BinaryInput.checkedCount(rows, 2L * values, size - taken + 1);
  }

  public void report(Progress progress) {
    progress.advance("Reading", (double) taken / Math.max(1, size));
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  static int lineEnd(byte[] bytes, int from, int end) {
    int at = from;
    while (at < end && (bytes[at] > '\r' || (bytes[at] != '\n' && bytes[at] != '\r'))) {
      at++;
    }
    return at;
  }

  static int afterLineEnd(byte[] bytes, int at, int end) {
    return at + 1 < end && bytes[at] == '\r' && bytes[at + 1] == '\n'
        ? at + 2
        : Math.min(at + 1, end);
  }

  private void refill() throws IOException {
    if (start == 0 && end == buffer.length) {
      throw new IOException("line " + line + " runs past the limit of 2 MB");
    }
    System.arraycopy(buffer, start, buffer, 0, end - start);
    end -= start;
    start = 0;
    end += in.readNBytes(buffer, end, buffer.length - end);
    ended = end < buffer.length;
  }
}
