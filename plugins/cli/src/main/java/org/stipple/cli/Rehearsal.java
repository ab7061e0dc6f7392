package org.stipple.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs a file of command lines in one JVM, so that its ahead-of-time cache learns their classes.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /** A line may fail, as those of a plugin do where it is not installed. */
  public static void main(String[] args) throws IOException {
    PrintWriter out = new PrintWriter(System.out, true, System.out.charset());
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      if (!line.startsWith("#")) {
        Stipple.run(new Terminal(out, out, false), line.split(" ", -1));
      }
    }
  }
}
