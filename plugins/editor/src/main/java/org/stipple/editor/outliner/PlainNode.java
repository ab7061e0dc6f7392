package org.stipple.editor.outliner;

import java.awt.Image;
import java.awt.image.BufferedImage;
import org.openide.nodes.AbstractNode;
import org.openide.nodes.Children;

/** A node with no icon, which leaves the room to its name. */
abstract class PlainNode extends AbstractNode {
  private static final Image NONE = new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB);

  PlainNode(Children children) {
    super(children);
  }

  @Override
  public final Image getIcon(int type) {
    return NONE;
  }

  @Override
  public final Image getOpenedIcon(int type) {
    return NONE;
  }
}
