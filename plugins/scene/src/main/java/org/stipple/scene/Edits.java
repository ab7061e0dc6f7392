package org.stipple.scene;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;

/** Changes to an item's rows and place. Each gives a new scene, and may take a while. */
public final class Edits {
  private Edits() {}

  /** Keeps only some rows. */
  public static Scene keep(Scene scene, Item item, Rows rows) {
    return scene.change(item, old -> old.withLayer(old.points().only(rows)));
  }

  public static Scene delete(Scene scene, Item item) {
    return keep(scene, item, item.selected().complement(item.layer().count()));
  }

  /** Hidden rows cannot be selected, so they stay. */
  public static Scene crop(Scene scene, Item item) {
    return keep(scene, item, item.selected().plus(item.hidden()))
        .change(item, old -> old.withSelected(Rows.NONE));
  }

  public static Scene hide(Scene scene, Item item) {
    return scene.change(item, old -> old.withHidden(old.hidden().plus(old.selected())));
  }

  /** Moves the selected rows to a new last layer. */
  public static Scene separate(Scene scene, Item item) {
    Item part =
        item.copy(item.name() + " part")
            .withSelected(Rows.NONE)
            .withLayer(item.points().only(item.selected()));
    return delete(scene, item).with(beside(scene, item, part));
  }

  /** A group that has nothing else takes the name too. */
  public static Scene rename(Scene scene, Item item, String name) {
    Group group = scene.groupOf(item);
    return scene
        .with(group.items().size() == 1 ? group.withName(name) : group)
        .change(item, old -> old.withName(name));
  }

  /**
   * Maps, in the world, each group that has an item which passes a test and none that is locked. If
   * all items pass, the camera's path goes with them.
   */
  public static Scene moveAll(Scene scene, Similarity map, Predicate<Item> moves) {
    return scene
        .withPath(scene.items().allMatch(moves) ? scene.path().mapped(map) : scene.path())
        .withGroups(
            scene.groups().stream()
                .map(
                    group ->
                        group.items().stream().anyMatch(moves) && !group.isLocked()
                            ? group.withTransform(group.transform().then(map))
                            : group)
                .toList());
  }

  /** Adds a last layer, placed as another is. */
  public static Scene add(Scene scene, Item source, Item added) {
    return scene.with(beside(scene, source, added));
  }

  /** Adds a copy as the last layer. */
  public static Scene duplicate(Scene scene, Item item) {
    return add(scene, item, item.copy(item.name() + " copy"));
  }

  /** Moves the rows of layers of one kind into the first of them, each where it is in the world. */
  public static Scene merge(Scene scene, List<Item> items) {
    Item first = items.getFirst();
    if (first.layer() instanceof MeshLayer mesh) {
      return mergeMeshes(scene, items, mesh);
    }
    Similarity fromWorld = scene.groupOf(first).transform().inverse();
    PointLayer all = first.points();
    Rows hidden = first.hidden();
    Scene next = scene;
    for (Item other : items.subList(1, items.size())) {
      Similarity own = scene.groupOf(other).transform();
      int before = all.count();
      hidden = hidden.plus(Rows.of(other.hidden().stream().map(row -> before + row).toArray()));
      all =
          all.joined(
              other
                  .points()
                  .mapped(
                      own.equals(scene.groupOf(first).transform())
                          ? Similarity.IDENTITY
                          : own.then(fromWorld),
                      all.origin()));
      next = next.without(other);
    }
    return next.withItem(first.withLayer(all).withHidden(hidden));
  }

  /** Maps an item's whole group, in the world. No column changes. */
  public static Scene moveGroup(Scene scene, Item item, Similarity map) {
    Group group = scene.groupOf(item);
    return scene.with(group.withTransform(group.transform().then(map)));
  }

  /**
   * Gives an item's group a half turn about its origin: about x, which undoes the turn that an SPZ
   * opens with, or about z where x is the way up.
   */
  public static Scene upsideDown(Scene scene, Item item, Vector3dc up) {
    Vector3dc origin = item.layer() instanceof PointLayer points ? points.origin() : new Vector3d();
    Quaterniond turn =
        up.maxComponent() == 0 ? new Quaterniond(0, 0, 1, 0) : new Quaterniond(1, 0, 0, 0);
    return moveGroup(
        scene, item, Similarity.about(scene.groupOf(item).transform().apply(origin), 1, turn));
  }

  /** Maps the selected rows, in the world; or without any, the whole group. */
  public static Scene move(Scene scene, Item item, Similarity map) {
    if (item.selected().isEmpty()) {
      return moveGroup(scene, item, map);
    }
    Similarity toWorld = scene.groupOf(item).transform();
    Similarity inFile = toWorld.then(map).then(toWorld.inverse());
    return scene.withItem(
        item.withLayer(
            item.points().changed(item.selected(), rows -> rows.mapped(inFile, rows.origin()))));
  }

  /** A group of its own, so that it can be moved by itself. */
  private static Group beside(Scene scene, Item source, Item added) {
    return Group.of(added.name(), List.of(added)).withTransform(scene.groupOf(source).transform());
  }

  private static Scene mergeMeshes(Scene scene, List<Item> items, MeshLayer first) {
    Similarity fromWorld = scene.groupOf(items.getFirst()).transform().inverse();
    List<MeshPart> parts = new ArrayList<>(first.parts());
    Scene next = scene;
    for (Item other : items.subList(1, items.size())) {
      parts.addAll(
          ((MeshLayer) other.layer())
              .mapped(scene.groupOf(other).transform().then(fromWorld))
              .parts());
      next = next.without(other);
    }
    return next.withItem(items.getFirst().withLayer(new MeshLayer(parts, first.up())));
  }
}
