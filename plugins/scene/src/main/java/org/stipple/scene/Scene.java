package org.stipple.scene;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.stipple.scene.view.CameraPath;
import org.stipple.scene.view.Lighting;

/** Everything in a document at one moment. */
public record Scene(List<Group> groups, Lighting lighting, CameraPath path) {
  public static final Scene EMPTY = new Scene(List.of());

  public Scene {
    groups = List.copyOf(groups);
  }

  public Scene(List<Group> groups) {
    this(groups, Lighting.DEFAULT, CameraPath.NONE);
  }

  public Scene withGroups(List<Group> next) {
    return new Scene(next, lighting, path);
  }

  public Scene withLighting(Lighting next) {
    return new Scene(groups, next, path);
  }

  public Scene withPath(CameraPath next) {
    return new Scene(groups, lighting, next);
  }

  public Optional<Group> group(long id) {
    return groups.stream().filter(group -> group.id() == id).findFirst();
  }

  public Stream<Item> items() {
    return groups.stream().flatMap(group -> group.items().stream());
  }

  public Optional<Item> item(long id) {
    return items().filter(item -> item.id() == id).findFirst();
  }

  /** The group that holds an item, which must be there. */
  public Group groupOf(Item item) {
    return groups.stream()
        .filter(group -> group.items().stream().anyMatch(held -> held.id() == item.id()))
        .findFirst()
        .orElseThrow();
  }

  public boolean movesWith(Item one, Item other) {
    return groupOf(one).id() == groupOf(other).id();
  }

  /** An item's name, after its group's if that has others. */
  public String fullName(Item item) {
    Group group = groupOf(item);
    return group.items().size() > 1 ? group.name() + ": " + item.name() : item.name();
  }

  public Placed place(Item item) {
    return new Placed(item, groupOf(item).transform());
  }

  /** The visible items. */
  public List<Placed> visible() {
    return groups.stream()
        .flatMap(
            group ->
                group.items().stream()
                    .filter(Item::visible)
                    .map(item -> new Placed(item, group.transform())))
        .toList();
  }

  /** Changes an item as it is in this scene, if it is still there. */
  public Scene change(Item item, UnaryOperator<Item> change) {
    return map(old -> old.id() == item.id() ? change.apply(old) : old);
  }

  /** Drops an item, and its group if nothing else is in that. */
  public Scene without(Item item) {
    return withGroups(
        groups.stream()
            .map(
                group ->
                    group.withItems(
                        group.items().stream().filter(held -> held.id() != item.id()).toList()))
            .filter(group -> !group.items().isEmpty())
            .toList());
  }

  /** Replaces the group that has this one's id, or adds it at the end. */
  public Scene with(Group group) {
    return withGroups(put(groups, group, other -> other.id() == group.id()));
  }

  public Scene map(UnaryOperator<Item> change) {
    return withGroups(groups.stream().map(group -> group.map(change)).toList());
  }

  /** Replaces the item that has this one's id. */
  public Scene withItem(Item item) {
    return map(old -> old.id() == item.id() ? item : old);
  }

  static <T> List<T> put(List<T> list, T value, Predicate<T> replaces) {
    return list.stream().anyMatch(replaces)
        ? list.stream().map(old -> replaces.test(old) ? value : old).toList()
        : Stream.concat(list.stream(), Stream.of(value)).toList();
  }
}
