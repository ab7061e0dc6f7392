package org.stipple.editor.api;

import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.jspecify.annotations.Nullable;
import org.openide.util.RequestProcessor;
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

  private static final Recovery INSTANCE = new Recovery();

  private final Timer clock = new Timer(LOOK_MILLIS, _ -> writeIfDue());
  private RecoveryFile file = RecoveryFile.fresh();

  /** What the file has, if there is one. */
  private @Nullable Scene held;

  private volatile boolean ended;
  private boolean exists;
  private boolean writing;
  private long due;
  private long rested = System.nanoTime();

  private Recovery() {}

  /** Begins to watch the document, and offers the files that were left, from the newest on. */
  public static void start() {
    Workspace.get().addListener(INSTANCE::look);
    Runtime.getRuntime().addShutdownHook(new Thread(INSTANCE::writeAtOnce));
    var _ =
        Snapshot.WRITER.post(
            () -> {
              List<RecoveryFile> left = RecoveryFile.all();
              SwingUtilities.invokeLater(
                  () -> {
                    var _ =
                        left.stream()
                            .anyMatch(
                                one -> INSTANCE.offer("Stipple ended with unsaved work", one));
                  });
            });
  }

  /**
   * A job is failing, and its work is about to leave the document. What was written of it is
   * offered.
   */
  public static void offerLast(String reason) {
    if (INSTANCE.exists) {
      RecoveryFile left = INSTANCE.file;
      INSTANCE.file = RecoveryFile.fresh();
      INSTANCE.exists = false;
      INSTANCE.held = null;
      var _ =
          Snapshot.WRITER.post(
              () ->
                  SwingUtilities.invokeLater(
                      () -> {
                        var _ = Files.exists(left.path()) && INSTANCE.offer(reason, left);
                      }));
    }
  }

  /** The editor is closing, and the user has saved or dropped the work. */
  public static void end() {
    INSTANCE.ended = true;
    INSTANCE.clock.stop();
    RecoveryFile own = INSTANCE.file;
    Snapshot.WRITER.post(own::delete).waitFinished();
  }

  /** A project has this scene, and is newer than the file unless that has another. */
  static void saved(Scene scene) {
    if (!INSTANCE.writing
        && (scene.equals(INSTANCE.held) || scene.equals(Workspace.get().scene()))) {
      INSTANCE.drop();
      INSTANCE.held = scene;
    }
  }

  /** Returns whether it is taken. */
  private boolean offer(String reason, RecoveryFile left) {
    Optional<Home> home = left.home();
    Optional<String> answer =
        Messages.choose(
            "Recover",
            String.format(
                Locale.ROOT,
                "%s. There is a copy of %s, as of %tF %<tR. Cancel keeps it for the next start.",
                reason,
                home.map(Home::file).orElse("an untitled project"),
                left.path().toFile().lastModified()),
            "Recover",
            "Discard");
    if (answer.equals(Optional.of("Discard"))) {
      left.delete();
    } else if (answer.isPresent()) {
      ProjectOpener.recover(
          left.path(),
          home.orElse(null),
          () -> {
            drop();
            file = left;
            exists = true;
            held = Workspace.get().scene();
          });
      return true;
    }
    return false;
  }

  private void drop() {
    if (exists) {
      RecoveryFile own = file;
      var _ = Snapshot.WRITER.post(own::delete);
    }
    exists = false;
    held = null;
  }

  /** The system is ending the editor, as at a logout, and nobody can be asked. */
  private void writeAtOnce() {
    CompletableFuture<RequestProcessor.@Nullable Task> posted = new CompletableFuture<>();
    if (!ended) {
      SwingUtilities.invokeLater(
          () -> posted.complete(Projects.get().isChanged() ? write() : null));
      try {
        RequestProcessor.Task task = posted.completeOnTimeout(null, 3, TimeUnit.SECONDS).join();
        var _ = task == null || task.waitFinished(60_000);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** The clock runs only while there is something to write, so that an idle editor stays idle. */
  private void look() {
    if (!Projects.get().isChanged()) {
      clock.stop();
      drop();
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

  private void writeIfDue() {
    long start = System.nanoTime();
    // The end of a job, or an edit, need not wait as long as more training would.
    due =
        Workspace.get().scene().equals(held) || due - start < EDIT_NANOS ? due : start + EDIT_NANOS;
    if (start - due >= 0 && start - rested >= 0) {
      var _ = write();
    }
  }

  private RequestProcessor.Task write() {
    long start = System.nanoTime();
    clock.stop();
    Snapshot snapshot = new Snapshot();
    Optional<Home> home = Projects.get().home();
    RecoveryFile own = file;
    held = snapshot.scene;
    exists = true;
    writing = true;
    return Snapshot.WRITER.post(
        () -> {
          try {
            own.write(snapshot, home, Progress.NONE.until(() -> ended));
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
}
