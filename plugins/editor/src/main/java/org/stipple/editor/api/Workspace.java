package org.stipple.editor.api;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.DoubleSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Document;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Scene;

/**
 * The open document, with what is selected, what is being worked on and what is shown. For the
 * Swing thread.
 */
public final class Workspace {
  private static final Workspace INSTANCE = new Workspace();

  private final Document document = new Document();
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

  /** The layers that were read from a file or written to one. */
  private final Set<Layer> onDisk = Collections.newSetFromMap(new WeakHashMap<>());

  private UnaryOperator<Scene> preview = UnaryOperator.identity();
  private @Nullable Job job;
  private long selectedId;
  private volatile DoubleSupplier frameSeconds = () -> 0;

  private Workspace() {
    document.addListener(this::changed);
  }

  public static Workspace get() {
    return INSTANCE;
  }

  public Document document() {
    return document;
  }

  /** The document's scene, with a running job's preview applied. */
  public Scene shown() {
    return preview.apply(document.scene());
  }

  /** The selected item, or else the newest. */
  public Optional<Item> selected() {
    List<Item> items = document.scene().items().toList();
    return items.stream()
        .filter(item -> item.id() == selectedId)
        .findFirst()
        .or(() -> items.reversed().stream().findFirst());
  }

  /** The groups: first the selected item's, then the others from the newest on. */
  public Stream<Group> groupsByFocus() {
    Optional<Item> selected = selected();
    return document.scene().groups().reversed().stream()
        .sorted(Comparator.comparing(group -> selected.filter(group.items()::contains).isEmpty()));
  }

  public void select(Item item) {
    if (selectedId != item.id()) {
      selectedId = item.id();
      changed();
    }
  }

  public Optional<Job> job() {
    return Optional.ofNullable(job);
  }

  public void markOnDisk(Layer layer) {
    onDisk.add(layer);
  }

  /** The items that would be lost if the editor closed now. */
  public List<Item> unexported() {
    return document.scene().items().filter(item -> !onDisk.contains(item.layer())).toList();
  }

  /**
   * Says how long the viewport takes for a frame, so that previews can leave most of the time to
   * their job.
   */
  public void setFrameTimer(DoubleSupplier seconds) {
    frameSeconds = seconds;
  }

  /** The listener runs after any of this has changed. */
  public void addListener(Runnable listener) {
    listeners.add(listener);
  }

  double frameSeconds() {
    return frameSeconds.getAsDouble();
  }

  void setPreview(UnaryOperator<Scene> next) {
    preview = next;
    changed();
  }

  /**
   * Starts or ends a job. The last thing that it does comes first, so that no frame lacks both
   * preview and result.
   */
  void setJob(@Nullable Job next, Runnable last) {
    job = next;
    preview = UnaryOperator.identity();
    try {
      last.run();
    } finally {
      changed();
    }
  }

  private void changed() {
    listeners.forEach(Runnable::run);
  }
}
