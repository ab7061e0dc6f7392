package org.stipple.formats.text;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.BinaryInput;
import org.stipple.scene.Progress;

/** Cuts a text file into blocks of whole lines, which any thread can then parse. */
public final class TextBlocks implements AutoCloseable {
  /** Also the limit on a line. */
  private static final int BLOCK_BYTES = 1 << 21;

  private static final int TAIL_BYTES = 1 << 16;

  /**
   * Whole lines.
   *
   * @param firstLine the number of its first line, from 1
   * @param rows how many of its lines are neither blank nor comments
   */
  public record Block(ByteBuffer bytes, long firstLine, int rows) {}

  /** The number of a last line that was read before the others. */
  static final long LAST_LINE = Long.MAX_VALUE;

  private final Path file;
  private final InputStream in;
  private final long size;
  private final byte[] buffer;
  private int start;
  private int end;
  private boolean ended;
  private long line = 1;
  private long taken;
  private long rowsTaken;

  /** At least as many as the file has, or -1 until that is asked for. */
  private long allRows = -1;

  public TextBlocks(Path file) throws IOException {
    this.file = file;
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
      rowsTaken += rows;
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
    // Counting rows is much quicker than parsing them, and is spent only on a suspect.
    if (allRows < 0) {
      allRows = unendedLine().isPresent() ? countRows() : Long.MAX_VALUE;
    }
    if (allRows - rowsTaken < rows) {
      throw new EOFException();
    }
  }

  /** The last line of a large file, if it has no line end, as after nearly any cut. */
  Optional<Block> unendedLine() throws IOException {
    if (size <= BLOCK_BYTES) {
      return Optional.empty();
    }
    try (InputStream again = Files.newInputStream(file)) {
      again.skipNBytes(size - TAIL_BYTES);
      byte[] tail = again.readNBytes(TAIL_BYTES);
      int from = tail.length;
      while (from > 0 && tail[from - 1] != '\n' && tail[from - 1] != '\r') {
        from--;
      }
      return from == 0 || from == tail.length
          ? Optional.empty()
          : Optional.of(
              new Block(
                  ByteBuffer.wrap(Arrays.copyOfRange(tail, from, tail.length)), LAST_LINE, 1));
    }
  }

  private long countRows() throws IOException {
    try (TextBlocks again = new TextBlocks(file)) {
      while (again.next(Long.MAX_VALUE) != null) {
        // It counts as it goes.
      }
      return again.rowsTaken;
    }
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
