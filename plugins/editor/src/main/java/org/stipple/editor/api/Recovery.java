package org.stipple.editor.api;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.Json;
import org.stipple.formats.project.Project;
import org.stipple.scene.Progress;
import org.stipple.scene.Scene;
import org.stipple.scene.StippleException;

/**
 * Keeps unsaved work in a file of the editor's own, and offers what a run that did not end properly
 * has left. For the Swing thread.
 */
public final class Recovery {
  private static final int LOOK_MILLIS = 500;

  /** How long after a change it is written, and during training how often. */
  private static final long EDIT_NANOS = 3_000_000_000L;

  private static final long TRAINING_NANOS = 60_000_000_000L;

  /** The time between two is at least so many times what one takes. */
  private static final int SPARING = 15;

  private static final Path FOLDER = Path.of(System.getProperty("netbeans.user"), "recovery");
  private static final Recovery INSTANCE = new Recovery();

  private final Timer clock = new Timer(LOOK_MILLIS, _ -> write());
  private Path file = FOLDER.resolve(UUID.randomUUID() + "." + Project.EXTENSION);

  /** What the file has, if there is one. */
  private @Nullable Scene held;

  private volatile boolean ended;
  private boolean exists;
  private boolean writing;
  private long due;
  private long rested = System.nanoTime();

  private Recovery() {}

  /** Begins to watch the document, and offers the newest file that was left. */
  public static void start() {
    Workspace.get().addListener(INSTANCE::look);
    var _ =
        Snapshot.WRITER.post(
            () ->
                Arrays.stream(Objects.requireNonNullElse(FOLDER.toFile().listFiles(), new File[0]))
                    .filter(left -> Project.isNamed(left.toPath()))
                    .max(Comparator.comparingLong(File::lastModified))
                    .ifPresent(
                        left -> SwingUtilities.invokeLater(() -> INSTANCE.offer(left.toPath()))));
  }

  /** The editor is closing, and the user has saved or dropped the work. */
  public static void end() {
    INSTANCE.ended = true;
    INSTANCE.clock.stop();
    Path own = INSTANCE.file;
    Snapshot.WRITER.post(() -> delete(own)).waitFinished();
  }

  private void offer(Path left) {
    Optional<Home> home =
        Optional.of(noteOf(left)).filter(Files::exists).map(note -> Json.read(note, Home.class));
    Messages.choose(
            "Recover",
            String.format(
                Locale.ROOT,
                "Stipple ended with unsaved work in %s, as of %tF %<tR. Cancel keeps it for the next start.",
                home.map(Home::file).orElse("an untitled project"),
                left.toFile().lastModified()),
            "Recover",
            "Discard")
        .ifPresent(
            answer -> {
              if (answer.equals("Discard")) {
                delete(left);
              } else {
                ProjectOpener.recover(
                    left,
                    home.orElse(null),
                    () -> {
                      Path own = file;
                      var _ = Snapshot.WRITER.post(() -> delete(own));
                      file = left;
                      exists = true;
                      held = Workspace.get().scene();
                    });
              }
            });
  }

  /** The clock runs only while there is something to write, so that an idle editor stays idle. */
  private void look() {
    if (!Projects.get().isChanged()) {
      clock.stop();
      if (exists) {
        Path own = file;
        var _ = Snapshot.WRITER.post(() -> delete(own));
        exists = false;
        held = null;
      }
    } else if (!ended
        && !clock.isRunning()
        && !writing
        && (!Workspace.get().scene().equals(held) || isTraining())) {
      due =
          System.nanoTime() + (Workspace.get().scene().equals(held) ? TRAINING_NANOS : EDIT_NANOS);
      clock.start();
    }
  }

  private static boolean isTraining() {
    return Workspace.get().job().filter(Job::isOffering).isPresent();
  }

  private void write() {
    long start = System.nanoTime();
    // The end of a job, or an edit, need not wait as long as more training would.
    due =
        Workspace.get().scene().equals(held) || due - start < EDIT_NANOS ? due : start + EDIT_NANOS;
    if (start - due < 0 || start - rested < 0) {
      return;
    }
    clock.stop();
    Snapshot snapshot = new Snapshot();
    Optional<Home> home = Projects.get().home();
    Path own = file;
    held = snapshot.scene;
    exists = true;
    writing = true;
    var _ =
        Snapshot.WRITER.post(
            () -> {
              try {
                var _ = snapshot.write(own, Progress.NONE.until(() -> ended));
                home.ifPresentOrElse(
                    known -> Json.write(known, noteOf(own)),
                    () -> FileErrors.naming(own, () -> Files.deleteIfExists(noteOf(own))));
              } catch (RuntimeException | OutOfMemoryError e) {
                SwingUtilities.invokeLater(
                    () ->
                        Messages.status(
                            "Autosave failed. " + StippleException.explain(e, "save your work")));
              }
              long end = System.nanoTime();
              SwingUtilities.invokeLater(
                  () -> {
                    rested = end + SPARING * (end - start);
                    writing = false;
                    look();
                  });
            });
  }

  /** The file that says which project a recovery file belongs to. */
  private static Path noteOf(Path file) {
    return file.resolveSibling(Formats.nameOf(file) + ".json");
  }

  private static void delete(Path file) {
    Stream.of(file, noteOf(file)).map(Path::toFile).forEach(File::delete);
  }
}
