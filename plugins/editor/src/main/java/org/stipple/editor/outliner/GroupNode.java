package org.stipple.editor.outliner;

import javax.swing.Action;
import org.openide.nodes.Children;
import org.openide.nodes.Node;
import org.stipple.editor.api.Widgets;

/** The heading of layers that move together. */
final class GroupNode extends PlainNode {
  GroupNode(String name, Node[] layers) {
    super(new Children.Array());
    getChildren().add(layers);
    setDisplayName(name);
    setShortDescription("These layers move together.");
  }

  @Override
  public String getHtmlDisplayName() {
    return "<b>" + Widgets.escaped(getDisplayName()) + "</b>";
  }

  @Override
  public Action[] getActions(boolean context) {
    return new Action[0];
  }
}
