package org.stipple.viewport;

import com.jme3.scene.Spatial;
import java.util.List;
import org.joml.Vector3dc;
import org.stipple.scene.Item;

/** What a {@link LayerRenderer} has put on the GPU. It is used on the render thread only. */
public interface Drawing {
  Spatial spatial();

  /** What is added to the spatial's coordinates to give those of the layer's file. */
  Vector3dc origin();

  /**
   * Takes on its items' looks, selections and hidden rows. It is called when any of those has
   * changed.
   */
  default void dress(List<Item> items) {}

  /**
   * Shows what one of several passes is to draw, one on top of the other. What is opaque and can be
   * divided is spread evenly over them, so that the first alone is a fair draft.
   *
   * @param last whether no further pass will be drawn
   */
  default void showPass(int pass, int passes, boolean last) {
    spatial().setCullHint(last ? Spatial.CullHint.Inherit : Spatial.CullHint.Always);
  }

  /** Frees its memory, on the GPU and off it. */
  void free();
}
