package org.stipple.formats.text;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Walks a block's lines, and reads their cells where they lie. */
public final class Cells {
  /** What a cell holds. A short number has no more digits than a float. */
  enum Kind {
    WHOLE,
    SHORT,
    LONG,
    MISSING,
    TEXT;

    boolean isNumber() {
      return this != MISSING && this != TEXT;
    }
  }

  private final byte[] bytes;
  private final char separator;
  private final NumberParser parser;
  private long line;
  private int next;
  private int lineStart;
  private int lineEnd;

  /** The start and the end of each cell. */
  private int[] limits = new int[32];

  private int width;
  private int filled;

  public Cells(TextBlocks.Block block, Dialect dialect) {
    bytes = block.bytes().array();
    separator = dialect.separator();
    parser = new NumberParser(dialect);
    line = block.firstLine() - 1;
  }

  /** Moves to the next line that has a cell and is no comment. */
  public boolean nextRow() {
    while (nextLine()) {
      if (!isComment()) {
        return true;
      }
    }
    return false;
  }

  /** Moves to the next line that has a cell. A comment's cells start after its mark. */
  boolean nextLine() {
    while (next < bytes.length) {
      lineEnd = TextBlocks.lineEnd(bytes, next, bytes.length);
      lineStart = afterBlanks(next);
      next = TextBlocks.afterLineEnd(bytes, lineEnd, bytes.length);
      line++;
      split(isComment() ? lineStart + (bytes[lineStart] == '#' ? 1 : 2) : lineStart);
      if (filled > 0) {
        return true;
      }
    }
    return false;
  }

  boolean isComment() {
    return isComment(bytes, lineStart, lineEnd);
  }

  /** Whether a line starts with #, // or a fence of code. A spreadsheet's #N/A is a cell. */
  static boolean isComment(byte[] bytes, int start, int end) {
    if (start < end && bytes[start] == '#') {
      String text = new String(bytes, start, Math.min(8, end - start), StandardCharsets.US_ASCII);
      return !NumberParser.SHEET_ERROR.matcher(text).lookingAt();
    }
    return start + 1 < end
        && (bytes[start] == '/' || bytes[start] == '`')
        && bytes[start + 1] == bytes[start];
  }

  public long line() {
    return line;
  }

  public int width() {
    return width;
  }

  /** The width without the empty cells at the end. */
  int filled() {
    return filled;
  }

  public String text(int cell) {
    int start = limits[2 * cell];
    return new String(bytes, start, limits[2 * cell + 1] - start, StandardCharsets.UTF_8)
        .replace("\"\"", "\"");
  }

  public List<String> texts() {
    return IntStream.range(0, width).mapToObj(this::text).toList();
  }

  /** NaN if it is missing. */
  public double number(int cell) throws IOException {
    if (cell >= width) {
      throw error("too few values; the file may be cut off");
    }
    double value = value(cell);
    if (parser.kind() == Kind.TEXT) {
      String text = text(cell);
      throw error("\"" + text.substring(0, Math.min(40, text.length())) + "\" is not a number");
    }
    return value;
  }

  /** NaN if it is no number. */
  double value(int cell) {
    return parser.parse(bytes, limits[2 * cell], limits[2 * cell + 1]);
  }

  /** That of the cell whose value was read last. */
  Kind lastKind() {
    return parser.kind();
  }

  Kind kind(int cell) {
    var _ = value(cell);
    return lastKind();
  }

  int count(Predicate<Kind> test) {
    return (int) IntStream.range(0, width).mapToObj(this::kind).filter(test).count();
  }

  public IOException error(String cause) {
    return new IOException(
        (line == TextBlocks.LAST_LINE ? "the last line" : "line " + line) + ": " + cause);
  }

  private void split(int from) {
    width = 0;
    filled = 0;
    boolean spaces = separator == ' ';
    for (int at = afterBlanks(from); at < lineEnd || !spaces; at = afterBlanks(at + 1)) {
      int start = at;
      int closing = at < lineEnd && bytes[at] == '"' ? closingQuote(at) : -1;
      at = Math.max(at, closing);
      while (at < lineEnd && bytes[at] != separator && !(spaces && bytes[at] == '\t')) {
        at++;
      }
      int end = closing < 0 ? at : closing;
      start = closing < 0 ? start : start + 1;
      while (end > start && isBlank(bytes[end - 1])) {
        end--;
      }
      add(start, end);
      if (at >= lineEnd) {
        break;
      }
    }
  }

  private void add(int start, int end) {
    if (2 * width == limits.length) {
      limits = Arrays.copyOf(limits, 2 * limits.length);
    }
    limits[2 * width] = start;
    limits[2 * width++ + 1] = end;
    filled = end > start ? width : filled;
  }

  private int closingQuote(int opening) {
    for (int at = opening + 1; at < lineEnd; at++) {
      if (bytes[at] == '"' && (++at == lineEnd || bytes[at] != '"')) {
        return at - 1;
      }
    }
    return -1;
  }

  private int afterBlanks(int from) {
    int at = from;
    while (at < lineEnd && isBlank(bytes[at])) {
      at++;
    }
    return at;
  }

  /** With the end mark that DOS leaves. */
  private boolean isBlank(byte letter) {
    return letter == ' ' || (letter == '\t' && separator != '\t') || letter == 0x1a;
  }
}
