package org.stipple.viewport;

import com.jme3.asset.AssetManager;
import com.jme3.scene.Node;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.stipple.scene.Layer;
import org.stipple.scene.Placed;
import org.stipple.scene.Services;
import org.stipple.scene.Similarity;

/**
 * What is on the GPU. A drawing lasts as long as its layers do, however they are moved or dressed.
 */
final class Drawings {
  private record Source(long id, Layer layer) {}

  private record Key(LayerRenderer renderer, List<Source> sources) {}

  private record Shown(Drawing drawing, List<Placed> batch) {}

  private final List<LayerRenderer> renderers = Services.all(LayerRenderer.class);
  private final Map<Key, Shown> shown = new HashMap<>();
  private final Node root;
  private final AssetManager assets;

  Drawings(Node root, AssetManager assets) {
    this.root = root;
    this.assets = assets;
  }

  void show(List<Placed> layers) {
    Map<Key, List<Placed>> wanted = new LinkedHashMap<>();
    for (LayerRenderer renderer : renderers) {
      for (List<Placed> batch :
          renderer.batches(
              layers.stream().filter(placed -> renderer.draws(placed.item())).toList())) {
        wanted.put(
            new Key(
                renderer,
                batch.stream()
                    .map(placed -> new Source(placed.item().id(), placed.layer()))
                    .toList()),
            batch);
      }
    }
    for (Key key : List.copyOf(shown.keySet())) {
      if (!wanted.containsKey(key)) {
        Drawing old = Objects.requireNonNull(shown.remove(key)).drawing();
        old.spatial().removeFromParent();
        old.free();
      }
    }
    wanted.forEach(this::show);
  }

  void forEach(BiConsumer<Drawing, Similarity> visit) {
    shown.values().forEach(one -> visit.accept(one.drawing(), one.batch().getFirst().toWorld()));
  }

  private void show(Key key, List<Placed> batch) {
    Shown old = shown.get(key);
    Drawing drawing =
        old != null
            ? old.drawing()
            : key.renderer().create(batch.stream().map(Placed::layer).toList(), assets);
    shown.put(key, new Shown(drawing, batch));
    root.attachChild(drawing.spatial());
    if (old == null || !dressOf(old.batch()).equals(dressOf(batch))) {
      drawing.dress(batch.stream().map(Placed::item).toList());
    }
  }

  private static List<List<Object>> dressOf(List<Placed> batch) {
    return batch.stream()
        .map(Placed::item)
        .map(item -> List.<Object>of(item.look(), item.selected(), item.hidden()))
        .toList();
  }
}
