package org.stipple.formats;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;

/** Reads a text file as lines of words, and reports a bad one by its line's number. */
public final class TextInput implements AutoCloseable {
  private final BufferedReader reader;
  private final Path file;
  private final List<String> comments = new ArrayList<>();
  private long line;
  private String text = "";
  private StringTokenizer words = new StringTokenizer("");

  public TextInput(Path file) throws IOException {
    this.file = file;
    reader =
        new BufferedReader(
            new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8), 1 << 16);
  }

  /** Moves to the next line that is neither blank nor a # comment, if there is one. */
  public boolean nextLine() throws IOException {
    for (String next = reader.readLine(); next != null; next = reader.readLine()) {
      text = (++line == 1 ? next.replace("\uFEFF", "") : next).strip();
      if (text.startsWith("#")) {
        comments.add(text);
      } else if (!text.isEmpty()) {
        words = new StringTokenizer(text);
        return true;
      }
    }
    return false;
  }

  /** The whole line, without space at its ends. */
  public String text() {
    return text;
  }

  /** The # comments so far. */
  public List<String> comments() {
    return comments;
  }

  /** Whether the file ends in the middle of a line, as one that was cut off nearly always does. */
  public boolean endsMidLine() throws IOException {
    try (BinaryInput in = new BinaryInput(file)) {
      boolean empty = in.remaining() == 0;
      in.skip(Math.max(0, in.remaining() - 1));
      return !empty && "\r\n".indexOf(in.next(1).get()) < 0;
    }
  }

  public long lineNumber() {
    return line;
  }

  public int wordsLeft() {
    return words.countTokens();
  }

  public String word() throws IOException {
    if (!words.hasMoreTokens()) {
      throw error("too few values; the file may be cut off");
    }
    return words.nextToken();
  }

  /** What is left of the line, which may have spaces in it. */
  public String rest() throws IOException {
    String first = word();
    return words.hasMoreTokens() ? first + words.nextToken("") : first;
  }

  public double number() throws IOException {
    String word = word();
    try {
      return Double.parseDouble(word);
    } catch (NumberFormatException e) {
      return switch (word.toLowerCase(Locale.ROOT)) {
        case "nan", "-nan" -> Double.NaN;
        case "inf", "+inf" -> Double.POSITIVE_INFINITY;
        case "-inf" -> Double.NEGATIVE_INFINITY;
        default ->
            throw error(
                "\"" + word.substring(0, Math.min(40, word.length())) + "\" is not a number");
      };
    }
  }

  public IOException error(String cause) {
    return new IOException("line " + line + ": " + cause);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
