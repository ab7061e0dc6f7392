package org.stipple.editor.actions;

import java.util.function.BiFunction;
import javax.swing.Action;
import org.joml.Vector3d;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Dialogs;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.scene.Edits;
import org.stipple.scene.Item;
import org.stipple.scene.Rows;
import org.stipple.scene.Scene;
import org.stipple.scene.Setting;
import org.stipple.scene.Similarity;

/** Edits of the selected rows. */
public final class RowActions {
  private RowActions() {}

  @ActionID(category = "Edit", id = "org.stipple.delete")
  @ActionRegistration(displayName = "Delete Selection", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Edit", position = 300),
    @ActionReference(path = "Shortcuts", name = "DELETE"),
    @ActionReference(path = "Shortcuts", name = "BACK_SPACE")
  })
  public static Action delete() {
    return editing("&Delete", "Delete the selection.", Edits::delete, "Deleted");
  }

  @ActionID(category = "Edit", id = "org.stipple.crop")
  @ActionRegistration(displayName = "Crop", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Edit", position = 310),
    @ActionReference(path = "Shortcuts", name = "DS-X")
  })
  public static Action crop() {
    return editing(
        "&Crop", "Keep only the selection, and what is hidden.", Edits::crop, "Cropped to");
  }

  @ActionID(category = "Edit", id = "org.stipple.separate")
  @ActionRegistration(displayName = "Separate", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Edit", position = 320),
    @ActionReference(path = "Shortcuts", name = "DS-D")
  })
  public static Action separate() {
    return editing(
        "Se&parate", "Move the selection to a layer of its own.", Edits::separate, "Separated");
  }

  @ActionID(category = "Edit", id = "org.stipple.hide")
  @ActionRegistration(displayName = "Hide Selection", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Edit", position = 330),
    @ActionReference(path = "Shortcuts", name = "H")
  })
  public static Action hide() {
    return editing(
        "&Hide",
        "Hide the selection. It cannot be selected until it is shown again.",
        Edits::hide,
        "Hid");
  }

  @ActionID(category = "Edit", id = "org.stipple.showHidden")
  @ActionRegistration(displayName = "Show Hidden", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Edit", position = 340, separatorAfter = 341),
    @ActionReference(path = "Shortcuts", name = "S-H")
  })
  public static Action showHidden() {
    return WorkspaceAction.onItem(
        "Sho&w Hidden",
        "Show all of the active layer again.",
        Needs.UNLOCKED.and(
            Needs.item(item -> !item.hidden().isEmpty(), "Nothing of it is hidden.")),
        item ->
            Quick.set(
                "Show Hidden", scene -> scene.change(item, old -> old.withHidden(Rows.NONE))));
  }

  @ActionID(category = "Edit", id = "org.stipple.transform")
  @ActionRegistration(displayName = "Transform by Numbers", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Edit", position = 430, separatorAfter = 431),
    @ActionReference(path = "Shortcuts", name = "DS-T")
  })
  public static Action transform() {
    return WorkspaceAction.onItem(
        "Transform by &Numbers...",
        "Scale, turn and move the selection, or else the layer.",
        Needs.MOVABLE,
        RowActions::transform);
  }

  /** A change of size, then a turn, then a move. */
  public record Numbers(
      @Setting(value = "Along the world's x.", min = -Double.MAX_VALUE) double moveX,
      @Setting(value = "Along the world's y.", min = -Double.MAX_VALUE) double moveY,
      @Setting(value = "Along the world's z.", min = -Double.MAX_VALUE) double moveZ,
      @Setting(
              value = "Right-handed degrees about x, which is turned about first.",
              min = -360,
              max = 360)
          double turnX,
      @Setting(value = "Then about y.", min = -360, max = 360) double turnY,
      @Setting(value = "Then about z.", min = -360, max = 360) double turnZ,
      @Setting(value = "Factor on the size.", min = 1e-9, max = 1e9) double scale,
      @Setting(
              "Turn and scale about the middle of what is moved, and not about the world's origin.")
          boolean aboutItsMiddle) {}

  private static Action editing(
      String name, String purpose, BiFunction<Scene, Item, Scene> edit, String done) {
    return WorkspaceAction.onItem(
        name,
        purpose,
        Needs.SELECTION,
        item ->
            Quick.edit(
                name.replace("&", ""),
                scene -> edit.apply(scene, item),
                _ ->
                    Messages.status(
                        "%s %s.", done, item.layer().counted(item.selected().count()))));
  }

  private static void transform(Item item) {
    String what = item.selected().isEmpty() ? "the whole layer" : "the selection";
    Dialogs.ask(
            "Transform",
            Widgets.label("This moves " + what + "."),
            new Numbers(0, 0, 0, 0, 0, 0, 1, true))
        .ifPresent(
            n ->
                Quick.edit(
                    "Transform",
                    scene ->
                        Edits.move(
                            scene,
                            item,
                            Similarity.about(
                                    n.aboutItsMiddle ? scene.place(item).middle() : new Vector3d(),
                                    n.scale,
                                    Similarity.turn(new Vector3d(n.turnX, n.turnY, n.turnZ)))
                                .then(Similarity.shift(new Vector3d(n.moveX, n.moveY, n.moveZ)))),
                    _ -> Messages.status("Moved %s.", what)));
  }
}
