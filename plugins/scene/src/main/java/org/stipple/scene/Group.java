package org.stipple.scene;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Layers that move together, such as a capture's cameras, its points and what was fitted to them.
 *
 * @param transform takes the coordinates of their files into the world
 */
public record Group(long id, String name, Similarity transform, List<Item> items) {
  public Group {
    items = List.copyOf(items);
  }

  public static Group of(String name, List<Item> items) {
    return new Group(Item.newId(), name, Similarity.IDENTITY, items);
  }

  /** The first item whose layer is of the given kind. */
  public Optional<Item> first(Class<? extends Layer> kind) {
    return items.stream().filter(item -> kind.isInstance(item.layer())).findFirst();
  }

  public Group map(UnaryOperator<Item> change) {
    return withItems(items.stream().map(change).toList());
  }

  /** Replaces the item that has this one's id, or adds it at the end. */
  public Group with(Item item) {
    return withItems(Scene.put(items, item, other -> other.id() == item.id()));
  }

  public Group withItems(List<Item> next) {
    return new Group(id, name, transform, next);
  }

  public Group withName(String next) {
    return new Group(id, next, transform, items);
  }

  public Group withTransform(Similarity next) {
    return new Group(id, name, next, items);
  }

  /** The same, with its transform put into its layers. */
  public Group baked() {
    return map(item -> item.withLayer(item.layer().mapped(transform)))
        .withTransform(Similarity.IDENTITY);
  }

  /** Whether it must stay where it is, as one of its items is locked. */
  public boolean isLocked() {
    return items.stream().anyMatch(Item::locked);
  }
}
