package org.stipple.gs.render;

import com.jme3.asset.AssetManager;
import com.jme3.scene.Spatial;
import java.util.List;
import java.util.stream.Collectors;
import org.joml.Vector3dc;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.SplatMerge;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Placed;
import org.stipple.viewport.Drawing;
import org.stipple.viewport.LayerRenderer;
import org.stipple.viewport.Tint;

/**
 * Shows splat layers in the viewport. Those with one transform and one style become one node, so
 * that they are sorted together.
 */
public final class SplatRenderer implements LayerRenderer {
  private static final class Splats implements Drawing {
    private final SplatNode node;
    private final Vector3dc origin;
    private boolean marked;

    Splats(SplatLayer splats, AssetManager assets) {
      node = new SplatNode(splats, assets);
      origin = splats.origin();
    }

    @Override
    public Spatial spatial() {
      return node;
    }

    @Override
    public Vector3dc origin() {
      return origin;
    }

    @Override
    public void dress(List<Item> items) {
      node.setRings(items.getFirst().look().style().equals(SplatLayer.RINGS));
      marked |= !items.stream().allMatch(Tint::isPlain);
      int first = 0;
      for (Item item : marked ? items : List.<Item>of()) {
        node.mark(first, item.layer().count(), Tint.of(item));
        first += item.layer().count();
      }
    }

    @Override
    public void free() {
      node.free();
    }
  }

  @Override
  public boolean draws(Item item) {
    return item.layer() instanceof SplatLayer splats
        && splats.blobs(item.look().style()).isPresent();
  }

  @Override
  public List<List<Placed>> batches(List<Placed> layers) {
    return List.copyOf(
        layers.stream()
            .collect(
                Collectors.groupingBy(
                    placed ->
                        List.of(
                            placed.toWorld(),
                            placed.item().look().style().equals(SplatLayer.RINGS))))
            .values());
  }

  @Override
  public Drawing create(List<Layer> batch, AssetManager assets) {
    return new Splats(SplatMerge.of(batch.stream().map(SplatLayer.class::cast).toList()), assets);
  }
}
