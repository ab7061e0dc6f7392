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

/** The tools, with their buttons, menu items and keys. */
public final class Tools {
  private static final String PICK = "Pick";
  private static final String PICK_HINT =
      "Click to pick, drag to orbit, right-drag to pan, scroll to zoom.";
  private static final String MODIFIERS = "Shift adds, Ctrl removes; Space-drag orbits.";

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

  @ActionID(category = "Tools", id = "org.stipple.rectangleTool")
  @ActionRegistration(displayName = "Rectangle", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 30),
    @ActionReference(path = "Menu/Select", position = 110),
    @ActionReference(path = "Shortcuts", name = "R")
  })
  public static Action rectangleTool() {
    return WorkspaceAction.tool(
        "Rectangle",
        "Select by dragging a rectangle.",
        "Drag a rectangle. " + MODIFIERS,
        "2.5,3.5 15.5,3.5 15.5,14.5 2.5,14.5 2.5,3.5",
        Needs.LAYER,
        () -> new ShapeTool(ShapeTool.Kind.RECTANGLE));
  }

  @ActionID(category = "Tools", id = "org.stipple.lassoTool")
  @ActionRegistration(displayName = "Lasso", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 40),
    @ActionReference(path = "Menu/Select", position = 120),
    @ActionReference(path = "Shortcuts", name = "L")
  })
  public static Action lassoTool() {
    return WorkspaceAction.tool(
        "Lasso",
        "Select by drawing around.",
        "Draw around. " + MODIFIERS,
        "5,11 2.5,8 3.5,4.5 8,2.5 13,3 15.5,6 14,10 9,12 5,11 4.5,13.5 7,16",
        Needs.LAYER,
        () -> new ShapeTool(ShapeTool.Kind.LASSO));
  }

  @ActionID(category = "Tools", id = "org.stipple.polygonTool")
  @ActionRegistration(displayName = "Polygon", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 50),
    @ActionReference(path = "Menu/Select", position = 130),
    @ActionReference(path = "Shortcuts", name = "P")
  })
  public static Action polygonTool() {
    return WorkspaceAction.tool(
        "Polygon",
        "Select inside corners that you click.",
        "Click the corners. A double click or Enter closes; Backspace takes one back.",
        "2.5,7 9,2 15.5,6 13,15.5 9,11 4,15 2.5,7",
        Needs.LAYER,
        PolygonTool::new);
  }

  @ActionID(category = "Tools", id = "org.stipple.brushTool")
  @ActionRegistration(displayName = "Brush", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 60),
    @ActionReference(path = "Menu/Select", position = 140),
    @ActionReference(path = "Shortcuts", name = "B")
  })
  public static Action brushTool() {
    return WorkspaceAction.tool(
        "Brush",
        "Select by painting.",
        "Paint; [ and ] resize. " + MODIFIERS,
        "15.5,2.5 8.5,9.5;o 6,12 3.4",
        Needs.LAYER,
        () -> new ShapeTool(ShapeTool.Kind.BRUSH));
  }

  @ActionID(category = "Tools", id = "org.stipple.sphereTool")
  @ActionRegistration(displayName = "Sphere", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 70),
    @ActionReference(path = "Menu/Select", position = 150),
    @ActionReference(path = "Shortcuts", name = "O")
  })
  public static Action sphereTool() {
    return WorkspaceAction.tool(
        "Sphere",
        "Select a ball around a point.",
        "Drag out from a point. " + MODIFIERS,
        "o 9,9 7;2,9 5,11 9,11.7 13,11 16,9",
        Needs.LAYER,
        SphereTool::new);
  }

  @ActionID(category = "Tools", id = "org.stipple.boxTool")
  @ActionRegistration(displayName = "Box", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 80),
    @ActionReference(path = "Menu/Select", position = 160),
    @ActionReference(path = "Shortcuts", name = "X")
  })
  public static Action boxTool() {
    return WorkspaceAction.tool(
        "Box",
        "Select inside a box whose faces you drag.",
        "Drag a face by its handle. Edit, Crop then keeps what is inside.",
        "2.5,6 12,6 12,15.5 2.5,15.5 2.5,6 6,2.5 15.5,2.5 15.5,12 12,15.5;12,6 15.5,2.5",
        Needs.LAYER,
        BoxTool::new);
  }

  @ActionID(category = "Tools", id = "org.stipple.regionTool")
  @ActionRegistration(displayName = "Connected Region", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 90, separatorAfter = 91),
    @ActionReference(path = "Menu/Select", position = 170),
    @ActionReference(path = "Shortcuts", name = "C")
  })
  public static Action regionTool() {
    return WorkspaceAction.tool(
        "Connected Region",
        "Select all that hangs together with a point.",
        "Click a point. Shift adds, Ctrl removes, both intersect.",
        "o 4,13 1.8;o 9,4.5 1.8;o 14,12 1.8;5,11.4 8,6.2;10,6.2 13,10.4",
        Needs.LAYER,
        RegionTool::new);
  }

  @ActionID(category = "Tools", id = "org.stipple.moveTool")
  @ActionRegistration(displayName = "Move", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 100),
    @ActionReference(path = "Menu/Edit", position = 400),
    @ActionReference(path = "Shortcuts", name = "G")
  })
  public static Action moveTool() {
    return WorkspaceAction.tool(
        "Move",
        "Drag the selection, or else the layer.",
        "Drag an arrow, or the middle to move freely.",
        "9,2 9,16;2,9 16,9;7,4 9,2 11,4;7,14 9,16 11,14;4,7 2,9 4,11;14,7 16,9 14,11",
        Needs.LAYER,
        () -> new GizmoTool(Gizmo.MOVE));
  }

  @ActionID(category = "Tools", id = "org.stipple.turnTool")
  @ActionRegistration(displayName = "Turn", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 110),
    @ActionReference(path = "Menu/Edit", position = 410),
    @ActionReference(path = "Shortcuts", name = "T")
  })
  public static Action turnTool() {
    return WorkspaceAction.tool(
        "Turn",
        "Turn the selection, or else the layer.",
        "Drag a ring. Ctrl turns in steps of 15 degrees.",
        "14.5,6 12,3.3 8.5,2.5 5,3.8 2.8,7 2.8,11 5,14.2 9,15.5 12.8,14.2 15,11.5;15,2 14.8,6.3 10.5,6.3",
        Needs.LAYER,
        () -> new GizmoTool(Gizmo.TURN));
  }

  @ActionID(category = "Tools", id = "org.stipple.scaleTool")
  @ActionRegistration(displayName = "Scale", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 120, separatorAfter = 121),
    @ActionReference(path = "Menu/Edit", position = 420),
    @ActionReference(path = "Shortcuts", name = "Z")
  })
  public static Action scaleTool() {
    return WorkspaceAction.tool(
        "Scale",
        "Resize the selection, or else the layer.",
        "Drag the circle in or out.",
        "2.5,9.5 8.5,9.5 8.5,15.5 2.5,15.5 2.5,9.5;8.5,9.5 15.5,2.5;11,2.5 15.5,2.5 15.5,7",
        Needs.LAYER,
        () -> new GizmoTool(Gizmo.SCALE));
  }

  @ActionID(category = "Tools", id = "org.stipple.measureTool")
  @ActionRegistration(displayName = "Measure and Set Scale", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 130),
    @ActionReference(path = "Menu/Points", position = 40),
    @ActionReference(path = "Shortcuts", name = "M")
  })
  public static Action measureTool() {
    return WorkspaceAction.tool(
        "Measure and Set Scale",
        "Measure between two points, and set the scale from their true distance.",
        "Click two points. Drag to orbit.",
        "2,12 12,2 16,6 6,16 2,12;5,9 7,11;7.5,6.5 9,8;10,4 12,6",
        Needs.LAYER,
        MeasureTool::new);
  }

  @ActionID(category = "Tools", id = "org.stipple.levelTool")
  @ActionRegistration(displayName = "Level", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 140),
    @ActionReference(path = "Menu/Points", position = 50)
  })
  public static Action levelTool() {
    return WorkspaceAction.tool(
        "Level",
        "Lay the plane through three points flat on the grid.",
        "Click three points on the ground. Drag to orbit.",
        "2,14.5 16,14.5;3,10.5 15,3.5;13,8 13,12;11.5,10.5 13,12 14.5,10.5",
        Needs.LAYER,
        LevelTool::new);
  }

  @ActionID(category = "Tools", id = "org.stipple.pairsTool")
  @ActionRegistration(displayName = "Align by Point Pairs", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 150),
    @ActionReference(path = "Menu/Points", position = 60)
  })
  public static Action pairsTool() {
    return WorkspaceAction.tool(
        "Align by Point Pairs",
        "Move the active layer so that points on it meet their partners on another.",
        "Click a point on the active layer, then its partner. Backspace takes one back.",
        "o 4,5 1.8;o 14,5 1.8;o 4,13 1.8;o 14,13 1.8;6,5 12,5;6,13 12,13",
        Needs.ALIGNABLE,
        PairsTool::new);
  }

  @ActionID(category = "Tools", id = "org.stipple.dropTool")
  @ActionRegistration(displayName = "Drop onto Surface", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Stipple/Tools", position = 95),
    @ActionReference(path = "Menu/Edit", position = 395),
    @ActionReference(path = "Shortcuts", name = "K")
  })
  public static Action dropTool() {
    return WorkspaceAction.tool(
        "Drop onto Surface",
        "Stand the active mesh on the place that you click.",
        "Click a surface. Drag to orbit.",
        "2,15.5 16,15.5;5.5,2.5 12.5,2.5 12.5,8 5.5,8 5.5,2.5;9,8 9,13;7,11 9,13 11,11",
        DropTool.NEEDS,
        DropTool::new);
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
