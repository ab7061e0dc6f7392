package org.stipple.editor.api;

import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.swing.SwingUtilities;
import org.netbeans.api.progress.ProgressHandle;
import org.openide.util.RequestProcessor;
import org.stipple.scene.Progress;
import org.stipple.scene.Scene;

/** Long work, off the Swing thread, with a progress bar and a way to stop. One runs at a time. */
public final class Job implements Progress {
  private static final RequestProcessor THREAD = new RequestProcessor("stipple-job");
  private static final RequestProcessor PREVIEWS = new RequestProcessor("stipple-preview");
  private static final int UNITS = 1000;
  private static final long STATUS_NANOS = 250_000_000L;

  /** A preview comes at most this often, and takes at most this share of the time. */
  private static final double PREVIEW_SECONDS = 0.4;

  private static final double PREVIEW_SHARE = 0.2;

  private final String name;
  private final ProgressHandle handle;
  private final AtomicInteger done = new AtomicInteger();
  private volatile boolean cancelled;
  private long lastStatus = System.nanoTime();
  private volatile long lastPreview;
  private volatile double previewSeconds;
  private volatile boolean previewing;
  private final Queue<CompletableFuture<Supplier<UnaryOperator<Scene>>>> asking =
      new ConcurrentLinkedQueue<>();
  private volatile boolean offering;

  private Job(String name) {
    this.name = name;
    handle =
        ProgressHandle.createHandle(
            name,
            () -> {
              cancel();
              return true;
            });
  }

  /**
   * Starts work, on the Swing thread, once any job before it has ended. The result goes to {@code
   * finish} on the Swing thread, which is where the document is edited; so work that fails or is
   * cancelled changes nothing.
   */
  public static <T> void start(String name, Function<Job, T> work, Consumer<T> finish) {
    Workspace workspace = Workspace.get();
    Job job = new Job(name);
    if (workspace.job().isEmpty()) {
      workspace.setJob(job, () -> {});
    }
    var _ =
        THREAD.post(
            () -> {
              SwingUtilities.invokeLater(() -> Quick.inTurn(() -> workspace.setJob(job, () -> {})));
              job.handle.start(UNITS);
              Runnable last = attempt(name, () -> work.apply(job), finish);
              job.handle.finish();

              SwingUtilities.invokeLater(
                  () ->
                      Quick.inTurn(
                          () -> {
                            // Queued first, since its last deed may be to open a dialog.
                            SwingUtilities.invokeLater(() -> job.withdraw(workspace.scene()));
                            workspace.setJob(null, last);
                          }));
            });
  }

  public String name() {
    return name;
  }

  public void cancel() {
    cancelled = true;
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }

  @Override
  public synchronized void report(String activity, double fraction) {
    handle.progress(
        activity,
        done.accumulateAndGet(Math.clamp(Math.round(UNITS * fraction), 0, UNITS), Math::max));
    if (System.nanoTime() - lastStatus > STATUS_NANOS) {
      lastStatus = System.nanoTime();
      SwingUtilities.invokeLater(() -> Messages.status(name + ": " + activity));
    }
  }

  /**
   * Shows the scene as a change would leave it, if it is time for another preview. The outer
   * supplier is called at once, on the job's own thread, and should only take a snapshot. The inner
   * one is called on another thread, so the job goes on meanwhile.
   */
  public void preview(Supplier<Supplier<UnaryOperator<Scene>>> snapshot) {
    long start = System.nanoTime();
    double wait =
        Math.max(
            PREVIEW_SECONDS, (previewSeconds + Viewer.viewport().frameSeconds()) / PREVIEW_SHARE);
    if (!previewing && (lastPreview == 0 || (start - lastPreview) / 1e9 >= wait)) {
      Supplier<UnaryOperator<Scene>> change = snapshot.get();
      previewing = true;
      var _ = PREVIEWS.post(() -> show(change, start));
    }
  }

  /**
   * Hands what has been done so far to any save that waits for it. The suppliers are called as
   * those of {@link #preview} are.
   */
  public void offer(Supplier<Supplier<UnaryOperator<Scene>>> snapshot) {
    offering = true;
    while (!asking.isEmpty()) {
      Supplier<UnaryOperator<Scene>> change = snapshot.get();
      asking.remove().complete(change);
    }
  }

  /** Whether it has work that a save can take. */
  boolean isOffering() {
    return offering;
  }

  /**
   * The change that puts its work so far into a scene, at its next offer; or no change, if it makes
   * none.
   */
  CompletableFuture<Supplier<UnaryOperator<Scene>>> ask() {
    CompletableFuture<Supplier<UnaryOperator<Scene>>> answer = new CompletableFuture<>();
    if (offering) {
      asking.add(answer);
    } else {
      answer.complete(UnaryOperator::identity);
    }
    return answer;
  }

  /** A save that is still waiting gets the scene with the result in it. */
  private void withdraw(Scene ended) {
    offering = false;
    while (!asking.isEmpty()) {
      asking.remove().complete(() -> _ -> ended);
    }
  }

  private void show(Supplier<UnaryOperator<Scene>> change, long start) {
    try {
      UnaryOperator<Scene> next = change.get();
      SwingUtilities.invokeLater(
          () -> {
            if (Workspace.get().job().equals(Optional.of(this))) {
              Workspace.get().setPreview(next);
            }
          });
    } catch (RuntimeException | OutOfMemoryError e) {
      // If the job meets the same fault, it reports that itself.
      Logger.getLogger(Job.class.getName()).log(Level.INFO, "No preview of " + name, e);
    } finally {
      lastPreview = System.nanoTime();
      previewSeconds = (lastPreview - start) / 1e9;
      previewing = false;
    }
  }

  /**
   * Does work, and returns what is then to be done on the Swing thread: finish, or tell the user
   * why not.
   */
  static <T> Runnable attempt(String name, Supplier<T> work, Consumer<T> finish) {
    try {
      T result = work.get();
      return () -> finish.accept(result);
    } catch (CancellationException e) {
      return () -> Messages.status(name + " was cancelled. Nothing has changed.");
    } catch (RuntimeException | Error e) {
      Logger.getLogger(Job.class.getName()).log(Level.INFO, name + " failed", e);
      return () -> {
        Messages.status(name + " failed. Nothing has changed.");
        Messages.failure(name + " failed", e);
      };
    }
  }
}
