package org.stipple.editor.tools;

import javax.swing.Action;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.WorkspaceAction;

/** The tools that select, with their buttons, menu items and keys. */
public final class SelectingTools {
  private static final String MODIFIERS = "Shift adds, Ctrl removes; Space-drag orbits.";

  private SelectingTools() {}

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
}
