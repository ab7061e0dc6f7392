package org.stipple.gs.render;

import com.jme3.asset.AssetManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Spatial;
import java.util.LinkedHashMap;
import java.util.Map;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.viewport.Demands;
import org.stipple.viewport.Drawing;
import org.stipple.viewport.LayerRenderer;
import org.stipple.viewport.Tint;

/** Shows splat layers in the viewport, a node for each. */
public final class SplatRenderer implements LayerRenderer {
  private static final class Splats implements Drawing {
    private final SplatNode node;
    private @Nullable SplatView view;

    Splats(SplatLayer splats) {
      node = new SplatNode(splats);
    }

    @Override
    public Spatial spatial() {
      return node;
    }

    @Override
    public Vector3dc origin() {
      return node.getSplats().origin();
    }

    @Override
    public boolean become(Layer layer) {
      node.setSplats((SplatLayer) layer);
      return true;
    }

    @Override
    public void dress(Item item) {
      node.setRings(item.look().style().equals(SplatLayer.RINGS));
      node.setTints(Tint.isPlain(item) ? null : Tint.of(item));
    }

    @Override
    public void prepare(ViewPort port, Demands demands) {
      view = SplatView.of(port);
      view.setFrameBudget(demands.budget());
      view.setWritesDepth(demands.depth());
      view.setUnwanted(demands.unwanted());
      view.setHoldsSrgb();
      view.setPreparesDrafts(demands.live());
      view.setTiles(demands.across(), demands.down());
    }

    @Override
    public Pace pace() {
      if (view == null) {
        return Pace.NONE;
      }
      SplatView.Timing timing = view.timing();
      Map<String, Double> facts = new LinkedHashMap<>();
      facts.put("splats drawn, thousands", timing.splats() / 1e3);
      facts.put("choosing a draft, ms", 1e3 * timing.draft());
      facts.put("project and shade, ms", 1e3 * timing.project());
      facts.put("cull and sort, ms", 1e3 * timing.sort());
      facts.put("blend, ms", 1e3 * timing.blend());
      facts.put("lay over the scene, ms", 1e3 * timing.composite());
      facts.put("GPU memory, MB", view.gpuBytes() / 1e6);
      return new Pace(timing.total(), view.isComplete(), facts);
    }

    /** The view frees what has left the scene. */
    @Override
    public void free() {}
  }

  @Override
  public boolean draws(Item item) {
    return item.layer() instanceof SplatLayer splats
        && splats.blobs(item.look().style()).isPresent();
  }

  @Override
  public Drawing create(Layer layer, AssetManager assets) {
    return new Splats((SplatLayer) layer);
  }
}
