package org.stipple.gs.reconstruct;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.stipple.formats.Drafts;
import org.stipple.scene.Progress;

/** The folder in which the tools work, and their log. Commands name files relative to it. */
final class Workshop implements AutoCloseable {
  static final String IMAGES = "images";

  /** COLMAP's newer releases start each line with its time, thread and source file. */
  private static final Pattern STAMP =
      Pattern.compile("^[IWEF]\\d{4,8} [\\d:.]+ +\\S+ \\S+:\\d+\\] ?");

  /** COLMAP's rules and details, its solver's tables, and the redrawn bars of Python's tools. */
  private static final Pattern DETAIL =
      Pattern.compile(
          "[-=]+|iter +cost.*| +\\d+ +\\d\\.\\d+e.*|.*[Bb]undle adjustment.*|.*efinement report|.*\\d+%\\|.*"
              + "| *(=>|(Residuals|Parameters|Iterations|Time|Initial cost|Final cost|Termination) :|(Name|Dimensions|Camera|Focal Length|GPS):).*");

  private final Path folder;
  private final Runner runner;
  private final Consumer<String> shown;
  private final List<String> log = Collections.synchronizedList(new ArrayList<>());

  /** {@code shown} gets the log without its details, from any thread. */
  Workshop(Consumer<String> shown, Progress progress) throws IOException {
    folder = Drafts.scratch();
    runner = new Runner(folder, progress);
    this.shown = shown;
  }

  Path folder() {
    return folder;
  }

  /** Gives the program's lines to the log, and to a watcher of its progress. */
  void run(List<String> command, Consumer<String> watcher) {
    say("$ " + String.join(" ", command));
    runner.run(
        command,
        stamped -> {
          String line = STAMP.matcher(stamped).replaceFirst("");
          watcher.accept(line);
          say(line);
        });
  }

  /** Runs a program whose output is data. */
  void read(List<String> command, Consumer<String> watcher, Runner.Output output) {
    say("$ " + String.join(" ", command));
    runner.run(command, watcher, output);
  }

  void say(String line) {
    log.add(line);
    if (!line.isBlank() && !DETAIL.matcher(line).matches()) {
      shown.accept(line);
    }
  }

  /** The whole log. */
  List<String> log() {
    return List.copyOf(log);
  }

  @Override
  public void close() {
    Drafts.delete(folder);
  }
}
