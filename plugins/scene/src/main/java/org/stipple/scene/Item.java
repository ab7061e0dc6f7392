package org.stipple.scene;

import java.util.concurrent.atomic.AtomicLong;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** A layer's place in a scene. The id stays the same when an edit replaces the layer. */
public record Item(
    long id,
    String name,
    Layer layer,
    boolean visible,
    Matrix4dc transform,
    @Nullable Palette palette) {
  private static final AtomicLong IDS = new AtomicLong();

  public static Item of(String name, Layer layer) {
    return new Item(newId(), name, layer, true, new Matrix4d(), null);
  }

  public Item withLayer(Layer next) {
    return new Item(id, name, next, visible, transform, palette);
  }

  public Item withVisible(boolean next) {
    return new Item(id, name, layer, next, transform, palette);
  }

  /** Draws the layer in a palette's colours, or with null in its own. */
  public Item withPalette(@Nullable Palette next) {
    return new Item(id, name, layer, visible, transform, next);
  }

  static long newId() {
    return IDS.incrementAndGet();
  }
}
