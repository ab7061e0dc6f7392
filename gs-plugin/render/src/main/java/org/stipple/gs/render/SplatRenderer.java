package org.stipple.gs.render;

import com.jme3.asset.AssetManager;
import java.util.List;
import java.util.stream.Collectors;
import org.joml.Vector3dc;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.SplatMerge;
import org.stipple.scene.Layer;
import org.stipple.viewport.Drawing;
import org.stipple.viewport.LayerRenderer;
import org.stipple.viewport.Placed;

/**
 * Shows splat layers in the viewport. Those with one transform become one node, so that they are
 * sorted together.
 */
public final class SplatRenderer implements LayerRenderer {
  private record Splats(SplatNode spatial, Vector3dc origin) implements Drawing {
    @Override
    public void free() {
      spatial.free();
    }
  }

  @Override
  public boolean draws(Layer layer) {
    return layer instanceof SplatLayer;
  }

  @Override
  public List<List<Placed>> batches(List<Placed> layers) {
    return List.copyOf(layers.stream().collect(Collectors.groupingBy(Placed::toWorld)).values());
  }

  @Override
  public Drawing create(List<Placed> batch, AssetManager assets) {
    SplatLayer splats =
        SplatMerge.of(batch.stream().map(placed -> (SplatLayer) placed.layer()).toList());
    return new Splats(new SplatNode(splats, assets), splats.origin());
  }
}
