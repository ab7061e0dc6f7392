package org.stipple.viewport;

import com.jme3.asset.AssetManager;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;

/** Turns one kind of layer into jMonkeyEngine spatials. Renderers are services. */
public interface LayerRenderer {
  boolean draws(Item item);

  /**
   * Called on the render thread. The drawing is kept for as long as it can show the item's layer.
   */
  Drawing create(Layer layer, AssetManager assets);
}
