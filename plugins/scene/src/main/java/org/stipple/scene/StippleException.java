package org.stipple.scene;

import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A failure that users can act on. Its message is shown as it is, so it names the file and the
 * cause.
 */
public class StippleException extends RuntimeException {
  public StippleException(String message) {
    super(message);
  }

  public StippleException(String message, Throwable underlying) {
    super(message, underlying);
  }

  public StippleException(Path file, String cause) {
    super(file + ": " + cause);
  }

  public StippleException(Path file, String cause, Throwable underlying) {
    super(file + ": " + cause, underlying);
  }

  /**
   * Any failure, in words for users. {@code advice} says how to learn more about one that is
   * Stipple's own fault.
   */
  public static String explain(Throwable failure, String advice) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof StippleException plain) {
        return String.valueOf(plain.getMessage());
      }
    }
    if (isOutOfMemory(failure)) {
      return "Out of memory: this needs more than the "
          + (Runtime.getRuntime().maxMemory() >> 20)
          + " MiB that Java may use. Use fewer points or smaller photos, or raise the limit, as with STIPPLE_JAVA_OPTIONS=-Xmx"
          + Math.ceilDiv(Runtime.getRuntime().maxMemory(), 1L << 29)
          + "g.";
    }
    return "Internal error (" + failure + "); " + advice + ".";
  }

  /** Whether a full heap is behind a failure, which another thread may have wrapped. */
  public static boolean isOutOfMemory(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .anyMatch(OutOfMemoryError.class::isInstance);
  }
}
