package org.stipple.editor.api;

import java.util.Optional;
import java.util.function.Predicate;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Item;
import org.stipple.scene.PointLayer;
import org.stipple.scene.mesh.MeshLayer;

/** What an action needs of the workspace. */
public interface Needs {
  Needs NOTHING = _ -> Optional.empty();
  Needs IDLE = workspace -> workspace.job().map(job -> job.name() + " is running.");
  Needs LAYER = that(workspace -> workspace.active().isPresent(), "First open something.");
  Needs NO_PROPOSAL =
      that(_ -> !Bar.isProposing(), "First apply or cancel the change that is shown.");

  Needs POINTS =
      LAYER.and(
          item(
              item -> item.layer() instanceof PointLayer,
              "First choose a layer of points or splats."));
  Needs CONTENT =
      LAYER.and(
          item(
              item -> item.layer() instanceof PointLayer || item.layer() instanceof MeshLayer,
              "First choose points, splats or a mesh."));
  Needs MESH = LAYER.and(item(item -> item.layer() instanceof MeshLayer, "First choose a mesh."));
  Needs UNLOCKED = LAYER.and(item(item -> !item.locked(), "The layer is locked."));

  /** An active layer whose rows may be changed. */
  Needs ROWS =
      POINTS
          .and(UNLOCKED)
          .and(item(Item::visible, "The layer is hidden."))
          .and(item(item -> item.layer().count() > 0, "The layer is empty."));

  /** A selection that is on the screen: a proposal marks rows of its own. */
  Needs SELECTION =
      ROWS.and(item(item -> !item.selected().isEmpty(), "Nothing is selected.")).and(NO_PROPOSAL);

  /** An active layer that may be moved: its selected rows, or else its whole group. */
  Needs MOVABLE =
      UNLOCKED.and(
          that(
              workspace -> {
                Item item = workspace.active().orElseThrow();
                return !item.selected().isEmpty() || !workspace.scene().groupOf(item).isLocked();
              },
              "A layer that moves with it is locked."));

  /** An active layer that may be moved as a whole, and another to move it onto. */
  Needs ALIGNABLE =
      ROWS.and(
              that(
                  workspace ->
                      !workspace.scene().groupOf(workspace.active().orElseThrow()).isLocked(),
                  "A layer that moves with it is locked."))
          .and(
              that(
                  workspace ->
                      workspace
                          .scene()
                          .items()
                          .anyMatch(
                              other ->
                                  other.layer() instanceof PointLayer
                                      && !workspace
                                          .scene()
                                          .movesWith(workspace.active().orElseThrow(), other)),
                  "First open something to align it with."));

  /** Something to make a picture of. */
  Needs SHOWN =
      that(
              workspace ->
                  workspace.scene().visible().stream()
                      .anyMatch(placed -> !(placed.layer() instanceof CameraLayer)),
              "Nothing is shown.")
          .and(NO_PROPOSAL);

  /** Why the need is not met, as a sentence, if it is not. */
  Optional<String> obstacle(Workspace workspace);

  static Needs that(Predicate<Workspace> met, String otherwise) {
    return workspace -> met.test(workspace) ? Optional.empty() : Optional.of(otherwise);
  }

  /** Something of the active item. */
  static Needs item(Predicate<Item> met, String otherwise) {
    return that(workspace -> workspace.active().filter(met).isPresent(), otherwise);
  }

  /** Does work if the need is met, and otherwise says in the status bar why not. Returns which. */
  default boolean attempt(String name, Runnable work) {
    Optional<String> reason = obstacle(Workspace.get());
    reason.ifPresentOrElse(why -> Messages.status("%s cannot be done now. %s", name, why), work);
    return reason.isEmpty();
  }

  /** The other is asked only if this one is met. */
  default Needs and(Needs other) {
    return workspace -> obstacle(workspace).or(() -> other.obstacle(workspace));
  }
}
