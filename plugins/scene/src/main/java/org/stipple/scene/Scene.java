package org.stipple.scene;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Everything in a document at one moment. */
public record Scene(List<Group> groups) {
  public static final Scene EMPTY = new Scene(List.of());

  public Scene {
    groups = List.copyOf(groups);
  }

  public Optional<Group> group(long id) {
    return groups.stream().filter(group -> group.id() == id).findFirst();
  }

  public Stream<Item> items() {
    return groups.stream().flatMap(group -> group.items().stream());
  }

  /** Replaces the group that has this one's id, or adds it at the end. */
  public Scene with(Group group) {
    return new Scene(put(groups, group, other -> other.id() == group.id()));
  }

  public Scene map(UnaryOperator<Item> change) {
    return new Scene(groups.stream().map(group -> group.map(change)).toList());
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
