package org.stipple.formats.text;

import java.nio.file.Path;
import java.util.List;
import org.stipple.scene.StippleException;

/** A text file can be read in several ways, and {@link TextOptions} must say which. */
@SuppressWarnings("serial")
public final class UnclearColumns extends StippleException {
  /**
   * What a user needs to choose.
   *
   * @param header the file's own names, or none
   * @param rows the first few
   * @param guess the likeliest reading
   */
  public record Question(
      Path file, String cause, List<String> header, List<List<String>> rows, TextOptions guess) {}

  private final Question question;

  UnclearColumns(Question question, String remedy) {
    super(question.file, question.cause + ". " + remedy);
    this.question = question;
  }

  public Question question() {
    return question;
  }
}
