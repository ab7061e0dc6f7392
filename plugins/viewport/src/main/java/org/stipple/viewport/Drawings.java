package org.stipple.viewport;

import com.jme3.asset.AssetManager;
import com.jme3.scene.Node;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.stipple.scene.Item;
import org.stipple.scene.Placed;
import org.stipple.scene.Services;
import org.stipple.scene.Similarity;

/**
 * What is on the GPU. A drawing lasts as long as its item is shown, however that is moved or
 * dressed.
 */
final class Drawings {
  private record Key(LayerRenderer renderer, long item) {}

  private record Shown(Drawing drawing, Placed placed) {}

  private final List<LayerRenderer> renderers = Services.all(LayerRenderer.class);
  private final Map<Key, Shown> shown = new HashMap<>();
  private final Node root;
  private final AssetManager assets;

  Drawings(Node root, AssetManager assets) {
    this.root = root;
    this.assets = assets;
  }

  void show(List<Placed> layers) {
    Map<Key, Placed> wanted = new LinkedHashMap<>();
    for (LayerRenderer renderer : renderers) {
      layers.stream()
          .filter(placed -> renderer.draws(placed.item()))
          .forEach(placed -> wanted.put(new Key(renderer, placed.item().id()), placed));
    }
    List.copyOf(shown.keySet()).stream()
        .filter(key -> !wanted.containsKey(key))
        .forEach(this::free);
    wanted.forEach(this::show);
  }

  void forEach(BiConsumer<Drawing, Similarity> visit) {
    shown.values().forEach(one -> visit.accept(one.drawing, one.placed.toWorld()));
  }

  Stream<Drawing> all() {
    return shown.values().stream().map(Shown::drawing);
  }

  private void show(Key key, Placed placed) {
    Shown old = shown.get(key);
    boolean same = old != null && old.placed.layer().equals(placed.layer());
    Drawing drawing;
    if (old != null && (same || old.drawing.become(placed.layer()))) {
      drawing = old.drawing;
    } else {
      free(key);
      drawing = key.renderer.create(placed.layer(), assets);
      root.attachChild(drawing.spatial());
    }
    shown.put(key, new Shown(drawing, placed));
    if (old == null || !same || !dressOf(old.placed.item()).equals(dressOf(placed.item()))) {
      drawing.dress(placed.item());
    }
  }

  private void free(Key key) {
    Shown old = shown.remove(key);
    if (old != null) {
      old.drawing.spatial().removeFromParent();
      old.drawing.free();
    }
  }

  private static List<Object> dressOf(Item item) {
    return List.of(item.look(), item.selected(), item.hidden());
  }
}
