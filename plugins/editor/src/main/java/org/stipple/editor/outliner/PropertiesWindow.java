package org.stipple.editor.outliner;

import org.jspecify.annotations.Nullable;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.explorer.propertysheet.PropertySheet;
import org.openide.nodes.Node;
import org.openide.windows.TopComponent;
import org.stipple.editor.api.WorkspaceWindow;
import org.stipple.scene.Placed;

/** The active layer's property sheet. */
@TopComponent.Description(
    preferredID = "PropertiesWindow",
    persistenceType = TopComponent.PERSISTENCE_ALWAYS)
@TopComponent.Registration(mode = "details", openAtStartup = true, position = 30)
@ActionID(category = "Window", id = "org.stipple.PropertiesWindow")
@ActionReference(path = "Menu/Window", position = 30)
@TopComponent.OpenActionRegistration(displayName = "&Properties", preferredID = "PropertiesWindow")
public final class PropertiesWindow extends WorkspaceWindow {
  private final PropertySheet sheet = new PropertySheet();
  private transient @Nullable LayerNode node;

  public PropertiesWindow() {
    super("Properties");
    sheet.setDescriptionAreaVisible(false);
    add(sheet);
  }

  @Override
  protected void refresh() {
    Placed placed = workspace.active().map(workspace.scene()::place).orElse(null);
    if (placed != null && node != null && node.placed().item().id() == placed.item().id()) {
      node.show(placed);
    } else {
      if (node != null) {
        node.release();
      }
      node = placed == null ? null : new LayerNode(placed);
      sheet.setNodes(node == null ? new Node[0] : new Node[] {node});
    }
  }
}
