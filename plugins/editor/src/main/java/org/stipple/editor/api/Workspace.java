package org.stipple.editor.api;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Document;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Scene;

/**
 * The open document, with what is active, what is being worked on and what is shown. For the Swing
 * thread.
 */
public final class Workspace {
  private static final Workspace INSTANCE = new Workspace();

  private final Document document = new Document();
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

  private final List<Runnable> resetListeners = new CopyOnWriteArrayList<>();
  private UnaryOperator<Scene> preview = UnaryOperator.identity();
  private UnaryOperator<Scene> draft = UnaryOperator.identity();
  private @Nullable Scene shown;
  private @Nullable Job job;
  private List<Long> chosen = List.of();

  private Workspace() {
    document.addListener(() -> setDraft(UnaryOperator.identity()));
  }

  public static Workspace get() {
    return INSTANCE;
  }

  public Document document() {
    return document;
  }

  public Scene scene() {
    return document.scene();
  }

  /** The document's scene, with a running job's preview and any draft applied. */
  public Scene shown() {
    if (shown == null) {
      shown = draft.apply(preview.apply(scene()));
    }
    return shown;
  }

  /**
   * Shows a change that is not in the document, until that is next edited. The change must be quick
   * to apply.
   */
  public void setDraft(UnaryOperator<Scene> next) {
    draft = next;
    changed();
  }

  /** The scene as a running job's preview would show it. */
  public Scene previewed(Scene scene) {
    return preview.apply(scene);
  }

  /** The item that tools work on: the first that was chosen, or else the newest. */
  public Optional<Item> active() {
    return chosen().stream().findFirst();
  }

  /** The items that are chosen in the outliner, or else the newest. */
  public List<Item> chosen() {
    List<Item> items = chosen.stream().flatMap(id -> scene().item(id).stream()).toList();
    return items.isEmpty() ? scene().items().toList().reversed().stream().limit(1).toList() : items;
  }

  public void choose(List<Item> items) {
    List<Long> ids = items.stream().map(Item::id).toList();
    if (!ids.equals(chosen)) {
      chosen = ids;
      changed();
    }
  }

  public void activate(Item item) {
    choose(List.of(item));
  }

  /** The groups: first the active item's, then the others from the newest on. */
  public Stream<Group> groupsByFocus() {
    Optional<Long> active = active().map(item -> scene().groupOf(item).id());
    return scene().groups().reversed().stream()
        .sorted(Comparator.comparing(group -> !active.equals(Optional.of(group.id()))));
  }

  public Optional<Job> job() {
    return Optional.ofNullable(job);
  }

  /** The listener runs after any of this has changed. */
  public void addListener(Runnable listener) {
    listeners.add(listener);
  }

  /**
   * The listener runs once another project has taken the place of one, and should let go of that.
   */
  public void addResetListener(Runnable listener) {
    resetListeners.add(listener);
  }

  /** Tells the listeners of a change to something else that they show. */
  public void changed() {
    shown = null;
    listeners.forEach(Runnable::run);
  }

  void reset(Scene scene, List<Item> active) {
    document.reset(scene);
    choose(active);
    resetListeners.forEach(Runnable::run);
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
}
