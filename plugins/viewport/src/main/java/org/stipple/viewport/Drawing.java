package org.stipple.viewport;

import com.jme3.scene.Spatial;
import org.joml.Vector3dc;

/** What a {@link LayerRenderer} has put on the GPU. It is used on the render thread only. */
public interface Drawing {
  Spatial spatial();

  /** What is added to the spatial's coordinates to give those of the layer's file. */
  Vector3dc origin();

  /** Frees its memory, on the GPU and off it. */
  void free();
}
