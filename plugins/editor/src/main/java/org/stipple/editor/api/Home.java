package org.stipple.editor.api;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A project's file, as it was when it was last read or written.
 *
 * @param stamp its size and its time of change
 */
public record Home(String file, String stamp) {
  static Home of(Path file) {
    return new Home(file.toAbsolutePath().toString(), stampOf(file));
  }

  public Path path() {
    return Path.of(file);
  }

  /** One that has gone has nothing to lose. */
  boolean hasChanged() {
    return Files.exists(path()) && !stampOf(path()).equals(stamp);
  }

  private static String stampOf(Path file) {
    return file.toFile().length() + " " + file.toFile().lastModified();
  }
}
