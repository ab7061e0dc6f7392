package org.stipple.viewport;

import com.jme3.asset.AssetManager;
import java.util.List;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Placed;

/** Turns one kind of layer into jMonkeyEngine spatials. Renderers are services. */
public interface LayerRenderer {
  boolean draws(Item item);

  /**
   * Divides its layers into those that are drawn as one. Those of a batch have the same transform.
   */
  default List<List<Placed>> batches(List<Placed> layers) {
    return layers.stream().map(List::of).toList();
  }

  /** Called on the render thread. The drawing is kept for as long as the same layers are shown. */
  Drawing create(List<Layer> batch, AssetManager assets);
}
