package org.stipple.scene;

import java.util.List;

/** A way to draw layers into a picture, found through {@link Services}. */
public interface StillRenderer {
  /** The name by which users choose it. */
  String name();

  boolean draws(Layer layer);

  /**
   * Draws layers that it accepts on black, at the camera's size, with no grid or gizmos.
   *
   * @throws StippleException if this renderer cannot run here
   */
  Picture render(List<Layer> layers, Camera camera);
}
