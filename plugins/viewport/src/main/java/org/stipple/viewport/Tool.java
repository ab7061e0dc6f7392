package org.stipple.viewport;

import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;

/** What the left button does. A drag that the tool does not take moves the camera. */
public interface Tool extends Overlay {
  Tool NONE = new Tool() {};

  /** Returns whether it takes the drag that may follow. */
  default boolean press(MouseEvent event) {
    return false;
  }

  default void drag(MouseEvent event) {}

  default void release(MouseEvent event) {}

  /** A press that it did not take has ended about where it began. */
  default void click(MouseEvent event) {}

  default void hover(MouseEvent event) {}

  /** Returns whether it had a use for the key. */
  default boolean key(KeyEvent event) {
    return false;
  }

  /** Whether a drag turns the camera on the spot. */
  default boolean flies() {
    return false;
  }
}
