package org.stipple.scene;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.stipple.scene.mesh.MeshLayer;

/**
 * The scene being edited, and its history. Any thread may use it.
 *
 * <p>An undo step is the scene as it was. Scenes share every chunk that an edit left alone, and the
 * oldest steps are forgotten when what only they hold passes a memory limit.
 */
public final class Document {
  private record Step(String name, Scene scene) {}

  /** Each edit looks through the history, so that must not grow without end. */
  private static final int MAX_STEPS = 500;

  private long historyBytes;
  private final Deque<Step> undo = new ArrayDeque<>();
  private final Deque<Step> redo = new ArrayDeque<>();
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private volatile Scene scene = Scene.EMPTY;

  /** A document whose history may take a quarter of the heap. */
  public Document() {
    this(Runtime.getRuntime().maxMemory() / 4);
  }

  public Document(long historyBytes) {
    this.historyBytes = historyBytes;
  }

  public synchronized void limitHistory(long bytes) {
    historyBytes = bytes;
    forgetOldest();
  }

  public Scene scene() {
    return scene;
  }

  /**
   * Makes a change as one undo step. If it throws or changes nothing, there is no step. Do long
   * work before, not in it.
   */
  public void edit(String name, UnaryOperator<Scene> change) {
    synchronized (this) {
      Scene next = change.apply(scene);
      if (next.equals(scene)) {
        return;
      }
      undo.push(new Step(name, scene));
      if (undo.size() > MAX_STEPS) {
        undo.removeLast();
      }
      redo.clear();
      scene = next;
      forgetOldest();
    }
    listeners.forEach(Runnable::run);
  }

  /** Starts again from a scene, with no history. */
  public void reset(Scene next) {
    synchronized (this) {
      undo.clear();
      redo.clear();
      scene = next;
    }
    listeners.forEach(Runnable::run);
  }

  public synchronized Optional<String> undoName() {
    return Optional.ofNullable(undo.peek()).map(Step::name);
  }

  public synchronized Optional<String> redoName() {
    return Optional.ofNullable(redo.peek()).map(Step::name);
  }

  public void undo() {
    travel(undo, redo);
  }

  public void redo() {
    travel(redo, undo);
  }

  /** The listener runs after each change, on the thread that made it. */
  public void addListener(Runnable listener) {
    listeners.add(listener);
  }

  private void travel(Deque<Step> from, Deque<Step> to) {
    synchronized (this) {
      Step step = from.poll();
      if (step == null) {
        return;
      }
      to.push(new Step(step.name(), scene));
      scene = step.scene();
    }
    listeners.forEach(Runnable::run);
  }

  /** The latest step always stays, whatever its size. */
  private void forgetOldest() {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    long limit = historyBytes + claim(scene, seen);
    long held = limit - historyBytes;
    int affordable = 0;
    for (Step step : undo) {
      held += claim(step.scene(), seen);
      affordable += held <= limit ? 1 : 0;
    }
    while (undo.size() > Math.max(1, affordable)) {
      undo.removeLast();
    }
  }

  private static long claim(Scene scene, Set<Object> seen) {
    return scene
        .items()
        .mapToLong(
            item ->
                item.selected().claim(seen) + item.hidden().claim(seen) + claim(item.layer(), seen))
        .sum();
  }

  private static long claim(Layer layer, Set<Object> seen) {
    return switch (layer) {
      case PointLayer points -> points.table().claim(seen);
      case MeshLayer mesh ->
          mesh.parts().stream()
              .mapToLong(part -> part.vertices().table().claim(seen) + part.corners().claim(seen))
              .sum();
      default -> 0;
    };
  }
}
