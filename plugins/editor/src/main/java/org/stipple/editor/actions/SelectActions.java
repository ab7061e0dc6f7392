package org.stipple.editor.actions;

import java.util.function.BiFunction;
import java.util.function.Function;
import javax.swing.Action;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Selecting;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.scene.Item;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.select.Combine;
import org.stipple.scene.select.Growth;

/** The selection as a whole. */
public final class SelectActions {
  private SelectActions() {}

  @ActionID(category = "Select", id = "org.stipple.selectAll")
  @ActionRegistration(displayName = "Select All", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Select", position = 10),
    @ActionReference(path = "Shortcuts", name = "D-A")
  })
  public static Action selectAll() {
    return choosing(
        "&All",
        "Select all of the active layer.",
        Needs.ROWS,
        item -> Rows.NONE.complement(item.layer().count()));
  }

  @ActionID(category = "Select", id = "org.stipple.selectNone")
  @ActionRegistration(displayName = "Select None", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Select", position = 20),
    @ActionReference(path = "Shortcuts", name = "DS-A")
  })
  public static Action selectNone() {
    return choosing("&None", "Clear the selection.", Needs.SELECTION, _ -> Rows.NONE);
  }

  @ActionID(category = "Select", id = "org.stipple.invert")
  @ActionRegistration(displayName = "Invert Selection", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Select", position = 30),
    @ActionReference(path = "Shortcuts", name = "DS-I")
  })
  public static Action invert() {
    return choosing(
        "&Invert",
        "Select what is not selected.",
        Needs.ROWS,
        item -> item.selected().complement(item.layer().count()));
  }

  @ActionID(category = "Select", id = "org.stipple.grow")
  @ActionRegistration(displayName = "Grow Selection", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Select", position = 40),
    @ActionReference(path = "Shortcuts", name = "D-EQUALS")
  })
  public static Action grow() {
    return WorkspaceAction.onItem(
        "&Grow",
        "Add what lies next to the selection.",
        Needs.SELECTION,
        item -> spread("Grow", item, Growth::grow));
  }

  @ActionID(category = "Select", id = "org.stipple.shrink")
  @ActionRegistration(displayName = "Shrink Selection", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Select", position = 50, separatorAfter = 51),
    @ActionReference(path = "Shortcuts", name = "D-MINUS")
  })
  public static Action shrink() {
    return WorkspaceAction.onItem(
        "&Shrink",
        "Take the edge off the selection.",
        Needs.SELECTION,
        item -> spread("Shrink", item, Growth::shrink));
  }

  @ActionID(category = "Select", id = "org.stipple.through")
  @ActionRegistration(displayName = "Select Through", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Select", position = 60, separatorAfter = 61),
    @ActionReference(path = "Shortcuts", name = "U")
  })
  public static Action through() {
    return new WorkspaceAction(
            "Right &Through",
            "Let shapes on the screen select what is behind the visible surface too.",
            Needs.NOTHING,
            _ -> Selecting.setThrough(!Selecting.isThrough()))
        .checked(Selecting::isThrough);
  }

  private static Action choosing(
      String name, String purpose, Needs needs, Function<Item, Rows> rows) {
    return WorkspaceAction.onItem(
        name,
        purpose,
        needs,
        _ -> Selecting.select(Combine.SET, placed -> rows.apply(placed.item())));
  }

  private static void spread(String name, Item item, BiFunction<Item, Progress, Rows> change) {
    Job.start(
        name,
        job -> change.apply(item, job),
        rows -> {
          Workspace.get().activate(item);
          Selecting.select(Combine.SET, _ -> rows);
        });
  }
}
