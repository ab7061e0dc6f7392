package org.stipple.gs.commands;

import java.util.function.Supplier;
import org.stipple.cli.Terminal;

/** The rows of a benchmark's table. */
final class Stopwatch {
  private Stopwatch() {}

  static <T> T time(String label, Terminal terminal, Supplier<T> work) {
    long start = System.nanoTime();
    T result = work.get();
    row(terminal, label, System.nanoTime() - start);
    return result;
  }

  static void row(Terminal terminal, String label, long nanos) {
    terminal.print("  %-34s %9.3f ms", label, nanos / 1e6);
  }
}
