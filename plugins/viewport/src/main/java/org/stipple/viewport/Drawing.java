package org.stipple.viewport;

import com.jme3.renderer.ViewPort;
import com.jme3.scene.Spatial;
import java.util.Map;
import org.joml.Vector3dc;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;

/** What a {@link LayerRenderer} has put on the GPU. It is used on the render thread only. */
public interface Drawing {
  /**
   * How long it took over its last frame, and whether all of it was drawn, if it keeps to a budget
   * by itself.
   */
  record Pace(double seconds, boolean complete, Map<String, Double> facts) {
    public static final Pace NONE = new Pace(0, true, Map.of());
  }

  Spatial spatial();

  /** What is added to the spatial's coordinates to give those of the layer's file. */
  Vector3dc origin();

  /** Shows an edited layer in place of its own, if it can. */
  default boolean become(Layer layer) {
    return false;
  }

  /**
   * Takes on its item's look, selection and hidden rows. It is called when any of those or the
   * layer has changed.
   */
  default void dress(Item item) {}

  /** Called before each frame. */
  default void prepare(ViewPort port, Demands demands) {}

  default Pace pace() {
    return Pace.NONE;
  }

  /** Whether it has edges that a finished picture should smooth. */
  default boolean hasEdges() {
    return false;
  }

  default boolean hasGlass() {
    return false;
  }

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
