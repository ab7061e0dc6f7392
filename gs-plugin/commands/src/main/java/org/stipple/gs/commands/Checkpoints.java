package org.stipple.gs.commands;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.stipple.cli.Terminal;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.formats.OnExit;
import org.stipple.formats.OutputFile;
import org.stipple.formats.project.Project;
import org.stipple.gs.training.Curves;
import org.stipple.gs.training.Fit;
import org.stipple.gs.training.Paused;
import org.stipple.gs.training.TrainingEvent;
import org.stipple.scene.StippleException;

/**
 * Keeps a fit's state in a project beside its output: now and then, and when the program is told to
 * end. That file is always a new one, and goes once the output is written.
 */
final class Checkpoints implements AutoCloseable {
  /** The usual seconds between two. */
  static final int SECONDS = 120;

  /** The time between two is at least so many times what one takes. */
  private static final int SPARING = 20;

  private final CountDownLatch ended = new CountDownLatch(1);
  private final FitTask task;
  private final Path output;
  private final Terminal terminal;
  private final long interval;
  private final OnExit hook;
  private volatile boolean training;
  private volatile boolean told;
  private long due;
  private @Nullable Path file;

  Checkpoints(FitTask task, Path output, int seconds, Terminal terminal) {
    this.task = task;
    this.output = output;
    this.terminal = terminal;
    interval = TimeUnit.SECONDS.toNanos(seconds);
    due = System.nanoTime() + interval;
    hook = new OnExit(this::awaitTheEnd);
  }

  /** A name for a project beside a file, which nothing has yet. */
  static Path beside(Path output, String suffix) {
    return OutputFile.unused(
        output.resolveSibling(""),
        Formats.stem(Formats.nameOf(output)) + suffix,
        "." + Project.EXTENSION);
  }

  /** Whether the program has been told to end. */
  boolean isTold() {
    return told;
  }

  /**
   * Once the program is told to end, this writes one and then fails with its name, unless the last
   * step is done.
   */
  void hear(TrainingEvent event, Curves curves) {
    training = true;
    if (event instanceof TrainingEvent.Stepped now && now.step() < task.settings().steps()) {
      long start = System.nanoTime();
      if (told) {
        throw stop(now.state().get().get(), curves);
      }
      if (start - due >= 0) {
        try {
          boolean first = file == null;
          Path written = write(now.state().get().get(), curves);
          terminal.say(first ? List.of(Note.info("checkpoints go to " + written)) : List.of());
        } catch (StippleException e) {
          terminal.say(List.of(Note.warning("no checkpoint was written. " + e.getMessage())));
        }
        due = System.nanoTime() + Math.max(interval, SPARING * (System.nanoTime() - start));
      }
    }
  }

  /**
   * The same for a run that was told to end between two events, and must not be taken for a
   * finished one.
   */
  void stopIfTold(Fit fit, Curves curves) {
    if (told && fit.steps() < task.settings().steps()) {
      throw stop(fit.paused(), curves);
    }
  }

  /** The output is written. */
  void discard() {
    Optional.ofNullable(file)
        .ifPresent(written -> FileErrors.naming(written, () -> Files.deleteIfExists(written)));
  }

  @Override
  public void close() {
    ended.countDown();
    hook.close();
  }

  private StippleException stop(Paused state, Curves curves) {
    return new StippleException(
        String.format(
            Locale.ROOT,
            "Stopped after step %,d. To go on, give --resume the checkpoint %s",
            state.run().steps(),
            write(state, curves)));
  }

  private Path write(Paused state, Curves curves) {
    Path target = file != null ? file : beside(output, "-checkpoint");
    terminal.say(task.save(state, curves, target));
    file = target;
    return target;
  }

  /** Before the first step there is nothing to keep. */
  private void awaitTheEnd() {
    told = true;
    try {
      if (training) {
        ended.await();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
