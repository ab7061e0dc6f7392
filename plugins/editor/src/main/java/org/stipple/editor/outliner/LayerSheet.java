package org.stipple.editor.outliner;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.openide.nodes.Node;
import org.openide.nodes.Sheet;
import org.openide.util.Exceptions;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Workspace;
import org.stipple.scene.Colouring;
import org.stipple.scene.Edits;
import org.stipple.scene.Item;
import org.stipple.scene.Placed;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Scene;
import org.stipple.scene.Similarity;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.Unit;

/** A layer's properties. Setting one is an edit. */
record LayerSheet(Supplier<Placed> placed) {
  static final String VISIBLE = "Visible";
  static final String LOCKED = "Locked";

  private static final String OWN = "(own colours)";

  /** Hiding a layer changes no data, so it may be done while a job runs. */
  static void setVisible(Item item, boolean visible) {
    Workspace workspace = Workspace.get();
    UnaryOperator<Scene> change = scene -> scene.change(item, old -> old.withVisible(visible));
    if (workspace
        .previewed(change.apply(workspace.scene()))
        .item(item.id())
        .filter(shown -> shown.visible() != visible)
        .isPresent()) {
      Messages.status("That layer cannot be shown or hidden until the job ends.");
    } else {
      Quick.set(visible ? "Show Layer" : "Hide Layer", change);
    }
  }

  Sheet sheet() {
    Sheet sheet = new Sheet();
    sheet.put(
        set(
            "Layer",
            new Row<>(
                "Name",
                String.class,
                "What the layer is called.",
                () -> item().name(),
                this::isIdle,
                name -> {
                  if (!name.isBlank()) {
                    Quick.set("Rename", scene -> Edits.rename(scene, item(), name));
                  }
                }),
            new Row<>(
                VISIBLE,
                boolean.class,
                "Whether it is drawn.",
                () -> item().visible(),
                () -> true,
                visible -> setVisible(item(), visible)),
            new Row<>(
                LOCKED,
                boolean.class,
                "Keeps its points and its place from change.",
                () -> item().locked(),
                this::isIdle,
                locked -> change(locked ? "Lock" : "Unlock", old -> old.withLocked(locked))),
            new Row<>(
                "Holds",
                String.class,
                "What it is made of.",
                () -> item().layer().counted(),
                () -> false,
                _ -> {})));
    Sheet.Set look = set("Look");
    if (item().layer() instanceof PointLayer) {
      look.put(
          new Row<>(
                  "Colour by",
                  String.class,
                  "The column whose values colour it.",
                  () -> item().colouring().map(Colouring::column).orElse(OWN),
                  this::isIdle,
                  this::colourBy)
              .among(
                  () ->
                      Stream.concat(Stream.of(OWN), item().points().table().shownNames().stream())
                          .toList()));
    }
    List<String> styles = item().layer().styles();
    if (!styles.isEmpty()) {
      look.put(
          new Row<>(
                  "Draw as",
                  String.class,
                  "How it is drawn.",
                  () -> item().look().style().isEmpty() ? styles.getFirst() : item().look().style(),
                  this::isIdle,
                  style -> change("Draw As", old -> old.withStyle(style)))
              .among(() -> styles));
    }
    if (look.getProperties().length > 0) {
      sheet.put(look);
    }
    sheet.put(place());
    return sheet;
  }

  private Sheet.Set place() {
    Sheet.Set set = set("Place");
    if (item().layer() instanceof MeshLayer) {
      set.put(
          new Row<>(
                  "Unit",
                  String.class,
                  "What the file's lengths are in. It sets the scale, for a world in metres.",
                  () ->
                      Unit.of(placed.get().toWorld()).map(Unit::toString).orElse("(scaled freely)"),
                  this::isMovable,
                  this::setUnit)
              .among(() -> Arrays.stream(Unit.values()).map(Unit::toString).toList()));
    }
    for (int k = 0; k < 7; k++) {
      int index = k;
      String name = k == 6 ? "Scale" : (k < 3 ? "Move " : "Turn ") + "XYZ".charAt(k % 3);
      set.put(
          new Row<>(
              name,
              double.class,
              "The file's coordinates are scaled, turned in degrees about x, y and z, and then moved. A capture's layers share this.",
              () ->
                  BigDecimal.valueOf(numbers()[index])
                      .setScale(9, RoundingMode.HALF_EVEN)
                      .doubleValue(),
              this::isMovable,
              value -> setNumber(index, value)));
    }
    return set;
  }

  private double[] numbers() {
    Similarity map = placed.get().toWorld();
    Vector3d turn = map.degrees();
    return new double[] {
      map.translation().x(),
      map.translation().y(),
      map.translation().z(),
      turn.x,
      turn.y,
      turn.z,
      map.scale()
    };
  }

  private void setNumber(int index, double value) {
    if (!(Math.abs(value) < 1e15) || (index == 6 && !(value >= 1e-9 && value <= 1e9))) {
      String reason =
          index == 6 ? "The scale must be from 1e-9 to 1e9." : "That is not a usable number.";
      throw Exceptions.attachLocalizedMessage(new IllegalArgumentException(reason), reason);
    }
    double[] n = numbers();
    n[index] = value;
    Similarity map =
        new Similarity(n[6], Similarity.turn(new Vector3d(n[3], n[4], n[5])), new Vector3d(n));
    Quick.set("Transform", scene -> scene.with(scene.groupOf(item()).withTransform(map)));
  }

  private void setUnit(String name) {
    Item item = item();
    Arrays.stream(Unit.values())
        .filter(unit -> unit.toString().equals(name))
        .forEach(
            unit ->
                Quick.edit(
                    "Set Unit",
                    scene -> Edits.moveGroup(scene, item, unit.resize(scene.place(item))),
                    _ -> {}));
  }

  private boolean isMovable() {
    return isIdle() && !Workspace.get().scene().groupOf(item()).isLocked();
  }

  private void colourBy(String column) {
    Item item = item();
    Quick.edit(
        "Colour By",
        scene ->
            scene.change(
                item,
                old -> old.withColouring(column.equals(OWN) ? null : old.colouringBy(column))),
        _ -> {});
  }

  private Item item() {
    return placed.get().item();
  }

  private boolean isIdle() {
    return Workspace.get().job().isEmpty() && Workspace.get().scene().item(item().id()).isPresent();
  }

  private void change(String name, UnaryOperator<Item> change) {
    Quick.set(name, scene -> scene.change(item(), change));
  }

  private static Sheet.Set set(String name, Node.Property<?>... rows) {
    Sheet.Set set = new Sheet.Set();
    set.setName(name);
    set.put(rows);
    return set;
  }
}
