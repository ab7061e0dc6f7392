package org.stipple.gs.reconstruct;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.FileErrors;
import org.stipple.formats.OnExit;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/** Runs programs in a folder, with no shell, and leaves none of their processes behind. */
final class Runner {
  private static final int POLL_MILLIS = 100;
  private static final int TAIL = 3;
  private static final long ANSWER_NANOS = 30_000_000_000L;

  /** Takes all of a program's standard output. */
  interface Output {
    void read(InputStream in) throws IOException;
  }

  /** A program ended badly. The message has its code and its last words. */
  static final class Failure extends StippleException {
    Failure(String message) {
      super(message);
    }
  }

  private final Path folder;
  private final Progress progress;

  /** It only learns from {@code progress} whether to stop. */
  Runner(Path folder, Progress progress) {
    this.folder = folder;
    this.progress = progress;
  }

  /** What a program that answers at once prints. */
  static List<String> ask(List<String> command) {
    List<String> lines = new ArrayList<>();
    long start = System.nanoTime();
    try {
      new Runner(
              Path.of(System.getProperty("java.io.tmpdir")),
              Progress.NONE.until(() -> System.nanoTime() - start > ANSWER_NANOS))
          .run(command, lines::add);
    } catch (CancellationException e) {
      throw new Failure(command.getFirst() + " does not answer");
    }
    return lines;
  }

  void run(List<String> command, Consumer<String> log) {
    run(command, log, null);
  }

  /** With no {@code output}, both of the program's streams go to the log. */
  void run(List<String> command, Consumer<String> log, @Nullable Output output) {
    Process process = start(new ProcessBuilder(command).redirectErrorStream(output == null));
    Deque<String> tail = new ArrayDeque<>();
    CompletableFuture<Void> heard =
        inBackground(
            () ->
                (output == null ? process.inputReader() : process.errorReader())
                    .lines()
                    .map(line -> line.replaceAll("\\e\\[[\\d;]*[A-Za-z]", "").stripTrailing())
                    .filter(line -> !line.isEmpty())
                    .forEach(
                        line -> {
                          log.accept(line);
                          remember(tail, line.strip());
                        }));
    CompletableFuture<Void> read =
        output == null
            ? heard
            : inBackground(
                () ->
                    FileErrors.naming(
                        Path.of(command.getFirst()),
                        () -> {
                          try (InputStream in = process.getInputStream()) {
                            output.read(in);
                          }
                          return process;
                        }));
    // A process whose parent has ended is nobody's descendant, so they are noted as they come.
    Set<ProcessHandle> family = ConcurrentHashMap.newKeySet();
    try (OnExit _ = new OnExit(() -> kill(process, family))) {
      while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        process.descendants().forEach(family::add);
        if (progress.isCancelled()) {
          throw new CancellationException();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } finally {
      kill(process, family);
    }
    CompletableFuture.allOf(heard, read).join();
    if (process.exitValue() != 0) {
      throw new Failure(
          command.getFirst()
              + " ended with code "
              + process.exitValue()
              + (tail.isEmpty() ? "" : ", after saying \"" + String.join(" / ", tail) + "\""));
    }
  }

  private Process start(ProcessBuilder builder) {
    progress.silent().advance("", 0);
    try {
      Process process = builder.directory(folder.toFile()).start();
      process.getOutputStream().close();
      return process;
    } catch (IOException e) {
      throw new Failure(
          builder.command().getFirst()
              + " does not start ("
              + Objects.requireNonNullElse(e.getCause(), e).getMessage()
              + ")");
    }
  }

  /** The frames of a native stack come after the cause, and would push it out. */
  private static void remember(Deque<String> tail, String line) {
    if (!line.matches("(PC: )?@ +0x.*|\\*\\*\\* .*")) {
      tail.add(line.length() > 300 ? line.substring(0, 300) + "..." : line);
      if (tail.size() > TAIL) {
        tail.remove();
      }
    }
  }

  private static CompletableFuture<Void> inBackground(Runnable work) {
    return CompletableFuture.runAsync(work, Thread.ofPlatform().daemon()::start);
  }

  /** It goes by the handle, which leaves the streams open for what is still to be read. */
  private static void kill(Process process, Set<ProcessHandle> family) {
    family.add(process.toHandle());
    List.copyOf(family).stream()
        .filter(ProcessHandle::isAlive)
        .flatMap(ProcessHandle::descendants)
        .forEach(family::add);
    process.toHandle().destroyForcibly();
    family.forEach(ProcessHandle::destroyForcibly);
    var _ = process.onExit().join();
  }
}
