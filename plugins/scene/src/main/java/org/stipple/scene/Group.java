package org.stipple.scene;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/**
 * Layers that move together, such as a capture's cameras, its points and what was fitted to them.
 */
public record Group(long id, String name, Matrix4dc transform, List<Item> items) {
  public Group {
    items = List.copyOf(items);
  }

  public static Group of(String name, List<Item> items) {
    return new Group(Item.newId(), name, new Matrix4d(), items);
  }

  /** The first item whose layer is of the given kind. */
  public Optional<Item> first(Class<? extends Layer> kind) {
    return items.stream().filter(item -> kind.isInstance(item.layer())).findFirst();
  }

  public Group map(UnaryOperator<Item> change) {
    return new Group(id, name, transform, items.stream().map(change).toList());
  }

  /** Replaces the item that has this one's id, or adds it at the end. */
  public Group with(Item item) {
    return new Group(id, name, transform, Scene.put(items, item, other -> other.id() == item.id()));
  }
}
