package org.stipple.editor.tools;

import javax.swing.Action;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.WorkspaceAction;

/** The tools that move and measure, with their buttons, menu items and keys. */
public final class PlacingTools {
  private PlacingTools() {}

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
}
