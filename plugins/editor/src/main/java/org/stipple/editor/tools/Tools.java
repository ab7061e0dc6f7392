package org.stipple.editor.tools;

import javax.swing.Action;
import javax.swing.SwingUtilities;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.viewport.Tool;

/** The tools for looking around, and the way back to the usual one. */
public final class Tools {
  private static final String PICK = "Pick";
  private static final String PICK_HINT =
      "Click to pick, drag to orbit, right-drag to pan, scroll to zoom.";

  private Tools() {}

  @ActionID(category = "Tools", id = "org.stipple.pickTool")
  @ActionRegistration(displayName = "Pick", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 10),
    @ActionReference(path = "Menu/Select", position = 100),
    @ActionReference(path = "Shortcuts", name = "V")
  })
  public static Action pickTool() {
    return WorkspaceAction.tool(
        PICK,
        "Click a point or a splat to select and inspect it.",
        PICK_HINT,
        "4,2 4,14 7.5,11 10,16 12,15 9.7,10.2 14,10 4,2",
        Needs.NOTHING,
        PickTool::new);
  }

  @ActionID(category = "Tools", id = "org.stipple.flyTool")
  @ActionRegistration(displayName = "Fly", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 20, separatorAfter = 21),
    @ActionReference(path = "Menu/View", position = 14),
    @ActionReference(path = "Shortcuts", name = "Y")
  })
  public static Action flyTool() {
    return WorkspaceAction.tool(
        "Fly",
        "Look around on the spot, and move by keys.",
        "Drag to look. W, A, S, D move; Q, E go down and up; Shift hurries.",
        "2,9 16,2 11,16 8,10 2,9;8,10 16,2",
        Needs.LAYER,
        () ->
            new Tool() {
              @Override
              public boolean flies() {
                return true;
              }
            });
  }

  /** Takes the usual tool, and leaves any bar open. */
  public static void putDown() {
    Viewer.take(PICK, PICK_HINT, PickTool::new);
  }

  /** Opens a tool's bar. Closing that puts the tool down. */
  static void openWith(Tool tool, Bar bar) {
    bar.onClose(
            () ->
                SwingUtilities.invokeLater(
                    () -> {
                      if (tool.equals(Viewer.viewport().tool())) {
                        putDown();
                      }
                    }))
        .open("Close");
  }
}
