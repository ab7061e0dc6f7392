package org.stipple.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import org.stipple.formats.Json;
import org.stipple.formats.Note;
import org.stipple.scene.Progress;

/**
 * Where a command writes: results to standard output, and progress and warnings to standard error.
 */
public final class Terminal implements Progress {
  private static final int BAR = 20;
  private static final int WIDTH = 79;
  private static final long REDRAW_NANOS = 100_000_000L;

  /** In a log, progress is a line now and then, and a quick command has none. */
  private static final long LOG_NANOS = 5_000_000_000L;

  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean interactive;
  private long lastReport = System.nanoTime();
  private boolean barShown;

  /** {@code interactive} says that standard error is a screen, on which a line can be redrawn. */
  public Terminal(PrintWriter out, PrintWriter err, boolean interactive) {
    this.out = out;
    this.err = err;
    this.interactive = interactive;
  }

  /** Prints a line of the result. */
  @SuppressWarnings(
      "AnnotateFormatMethod") // The annotation would be a dependency of every command.
  public void print(String format, Object... values) {
    clearProgress();
    out.println(plain(String.format(Locale.ROOT, format, values)));
  }

  /** Prints a record, a map or a list as the result. */
  public void printJson(Object value) {
    clearProgress();
    out.println(Json.of(value));
  }

  /** Tells the user something that is not the result. */
  public synchronized void say(String text) {
    clearProgress();
    err.println(plain(text));
  }

  public void say(List<Note> notes) {
    notes.forEach(
        note -> say((note.level() == Note.Level.WARNING ? "warning: " : "note: ") + note.text()));
  }

  @Override
  public synchronized void report(String activity, double fraction) {
    long now = System.nanoTime();
    if (now - lastReport < (interactive ? REDRAW_NANOS : LOG_NANOS)) {
      return;
    }
    lastReport = now;
    int filled = Math.clamp(Math.round(fraction * BAR), 0, BAR);
    String line =
        String.format(
            Locale.ROOT,
            "[%s%s] %3.0f%% %s",
            "#".repeat(filled),
            "-".repeat(BAR - filled),
            100 * fraction,
            plain(activity));
    err.print(
        interactive
            ? String.format(Locale.ROOT, "\r%-" + WIDTH + "." + WIDTH + "s", line)
            : line + System.lineSeparator());
    err.flush();
    barShown = interactive;
  }

  PrintWriter out() {
    return out;
  }

  PrintWriter err() {
    return err;
  }

  synchronized void clearProgress() {
    if (barShown) {
      err.print("\r" + " ".repeat(WIDTH) + "\r");
      err.flush();
      barShown = false;
    }
  }

  /** Names come from files, and must not be able to steer the terminal. */
  private static String plain(String text) {
    return text.replaceAll("\\p{Cc}", "?");
  }
}
