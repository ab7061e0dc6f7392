package org.stipple.formats;

/** One line of an import's report. */
public record Note(Level level, String text) {
  /** A warning means that something was left out or may be wrong. */
  public enum Level {
    INFO,
    WARNING
  }

  public static Note info(String text) {
    return new Note(Level.INFO, text);
  }

  public static Note warning(String text) {
    return new Note(Level.WARNING, text);
  }
}
