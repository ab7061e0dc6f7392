package org.stipple.editor.api;

import java.awt.event.InputEvent;
import java.util.function.Function;
import org.stipple.scene.Item;
import org.stipple.scene.Placed;
import org.stipple.scene.Rows;
import org.stipple.scene.select.Combine;

/**
 * Changes the active layer's selection, in the way that the user has chosen. For the Swing thread.
 */
public final class Selecting {
  private static Combine mode = Combine.SET;
  private static boolean through;

  private Selecting() {}

  public static Combine mode() {
    return mode;
  }

  public static void setMode(Combine next) {
    mode = next;
    Workspace.get().changed();
  }

  /** Whether shapes on the screen select behind the visible surface too. */
  public static boolean isThrough() {
    return through;
  }

  public static void setThrough(boolean next) {
    through = next;
    Workspace.get().changed();
  }

  /** Shift adds, Ctrl removes and both intersect, whatever the mode. */
  public static Combine mode(InputEvent event) {
    boolean control = event.isControlDown() || event.isMetaDown();
    return event.isShiftDown()
        ? (control ? Combine.INTERSECT : Combine.ADD)
        : control ? Combine.REMOVE : mode;
  }

  /**
   * Finds rows off the Swing thread. If the layer cannot be selected in, the status bar says why.
   */
  public static void select(Combine how, Function<Placed, Rows> find) {
    Workspace workspace = Workspace.get();
    // The next key is meant for the selection, wherever that was made.
    Viewer.viewport().requestFocusInWindow();
    Quick.inTurn(
        () ->
            Needs.IDLE
                .and(Needs.ROWS)
                .obstacle(workspace)
                .ifPresentOrElse(
                    reason -> Messages.status("Nothing was selected. " + reason),
                    () -> {
                      Item item = workspace.active().orElseThrow();
                      Quick.edit(
                          "Select",
                          scene ->
                              scene.change(
                                  item,
                                  old ->
                                      old.withSelected(
                                          how.apply(old.selected(), find.apply(scene.place(old))))),
                          scene -> scene.item(item.id()).ifPresent(Selecting::announce));
                    }));
  }

  public static void announce(Item item) {
    Messages.status("Selected %s.", item.layer().counted(item.selected().count()));
  }
}
