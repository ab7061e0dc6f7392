package org.stipple.viewport;

import java.awt.Graphics2D;
import org.stipple.scene.select.Eye;

/** Something painted with the picture, in the viewport's own pixels. */
public interface Overlay {
  default void paint(Graphics2D graphics, Eye eye) {}

  /** What shows where the picture has nothing. */
  default void paintUnder(Graphics2D graphics, Eye eye) {}
}
