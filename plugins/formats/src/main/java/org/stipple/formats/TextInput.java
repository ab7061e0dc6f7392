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
import java.util.Objects;
import org.stipple.scene.Progress;
import tools.jackson.core.io.NumberInput;

/** Reads a text file as lines of words, and reports a bad one by its line's number. */
public final class TextInput implements AutoCloseable {
  private final BufferedReader reader;
  private final Path file;
  private final List<String> comments = new ArrayList<>();
  private long line;
  private String text = "";

  /** Where the line's next word starts. */
  private int at;

  private final long size;
  private long charactersRead;

  public TextInput(Path file) throws IOException {
    this.file = file;
    size = Files.size(file);
    reader =
        new BufferedReader(
            new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8), 1 << 16);
  }

  /** Moves to the next line that is neither blank nor a # comment, if there is one. */
  public boolean nextLine() throws IOException {
    for (String next = reader.readLine(); next != null; next = reader.readLine()) {
      text = (++line == 1 ? next.replace("\uFEFF", "") : next).strip();
      charactersRead += next.length() + 1;
      if (text.startsWith("#")) {
        comments.add(text);
      } else if (!text.isEmpty()) {
        at = 0;
        return true;
      }
    }
    return false;
  }

  /** While the line ends in a backslash, adds the next one to it. */
  public void joinContinued() throws IOException {
    if (text.endsWith("\\")) {
      StringBuilder joined = new StringBuilder();
      while (text.endsWith("\\")) {
        joined.append(text, 0, text.length() - 1).append(' ');
        text = Objects.requireNonNullElse(reader.readLine(), "").strip();
        line++;
      }
      text = joined.append(text).toString().strip();
    }
  }

  /** Now and then, says how far into the file it is. */
  public void report(Progress progress) {
    if (line % 8191 == 0) {
      progress.advance("Reading", Math.min(1, (double) charactersRead / size));
    }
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
    int count = 0;
    for (int next = at; next < text.length(); next = afterSpace(afterWord(next))) {
      count++;
    }
    return count;
  }

  /** Whether the line has another word before its end or a # comment. */
  public boolean hasWord() {
    return at < text.length() && text.charAt(at) != '#';
  }

  public String word() throws IOException {
    if (at >= text.length()) {
      throw error("too few values; the file may be cut off");
    }
    int end = afterWord(at);
    String word = text.substring(at, end);
    at = afterSpace(end);
    return word;
  }

  /** What is left of the line, which may have spaces in it. */
  public String rest() throws IOException {
    int start = at;
    word();
    at = text.length();
    return text.substring(start);
  }

  public double number() throws IOException {
    String word = word();
    try {
      return NumberInput.parseDouble(word, true);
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

  private int afterWord(int from) {
    int end = from;
    while (end < text.length() && text.charAt(end) > ' ') {
      end++;
    }
    return end;
  }

  private int afterSpace(int from) {
    int end = from;
    while (end < text.length() && text.charAt(end) <= ' ') {
      end++;
    }
    return end;
  }
}
