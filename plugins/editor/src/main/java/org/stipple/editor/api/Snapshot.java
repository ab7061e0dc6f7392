package org.stipple.editor.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.openide.util.RequestProcessor;
import org.stipple.formats.Note;
import org.stipple.formats.project.Project;
import org.stipple.scene.Item;
import org.stipple.scene.Progress;
import org.stipple.scene.Scene;
import org.stipple.scene.view.Orbit;

/**
 * The document at a moment, with what a running job has done so far. It is taken on the Swing
 * thread, and written on any other.
 */
final class Snapshot {
  /** One at a time, in the order in which they were taken. */
  static final RequestProcessor WRITER = new RequestProcessor("stipple-save");

  final Scene scene;
  private final Orbit view = Viewer.viewport().orbit();
  private final Optional<Item> active;
  private final CompletableFuture<Supplier<UnaryOperator<Scene>>> work;

  Snapshot() {
    Workspace workspace = Workspace.get();
    scene = workspace.scene();
    active = workspace.active();
    work =
        workspace
            .job()
            .map(Job::ask)
            .orElseGet(() -> CompletableFuture.completedFuture(UnaryOperator::identity));
  }

  /** The scene that was written, and what users should know. */
  record Written(Scene scene, List<Note> notes) {}

  Written write(Path file, Progress progress) {
    while (!work.isDone()) {
      progress.advance("Waiting for the next step", 0);
      LockSupport.parkNanos(10_000_000);
    }
    Scene whole = work.join().get().apply(scene);
    // A layer that the job has added is the one to go on with.
    List<Long> ids = whole.items().map(Item::id).toList();
    long chosen =
        ids.stream()
            .filter(id -> scene.item(id).isEmpty())
            .findFirst()
            .or(() -> active.map(Item::id))
            .orElse(-1L);
    return new Written(whole, new Project(whole, view, ids.indexOf(chosen)).write(file, progress));
  }
}
