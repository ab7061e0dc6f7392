package org.stipple.editor.tools;

import java.awt.Color;
import java.awt.Graphics2D;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stipple.editor.api.Changes;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Viewer;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Item;
import org.stipple.scene.Scene;
import org.stipple.scene.StippleException;
import org.stipple.scene.geometry.Registration;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Orbit;
import org.stipple.viewport.AxisWidget;
import org.stipple.viewport.Sketch;

/**
 * Aligns the layer that was active by points on it and their partners on others, clicked in turn.
 * Where they lie far apart, the camera goes to and fro.
 */
final class PairsTool extends PointsTool {
  private final Item moving = workspace.active().orElseThrow();
  private final JCheckBox scales = bar.add(new JCheckBox("Scale too", true));
  private final JButton apply = bar.button("Apply", this::apply);
  private @Nullable Registration found;

  /** The view in which each side was last left: 0 is the moving one, and 1 the others. */
  private final Map<Integer, Orbit> views = new HashMap<>();

  private int side = -1;

  PairsTool() {
    super(Integer.MAX_VALUE);
    scales.setFocusable(false);
    scales.addActionListener(_ -> update(places()));
    begin();
  }

  @Override
  Predicate<Item> candidates(int marked) {
    Scene scene = workspace.shown();
    return item ->
        scene.item(moving.id()).isPresent() && scene.movesWith(moving, item) == (marked % 2 == 0);
  }

  @Override
  void update(List<Vector3d> places) {
    turnTo(places.size() % 2);
    int pairs = places.size() / 2;
    String next =
        places.size() % 2 == 0
            ? "Click point " + (pairs + 1) + " on " + moving.name() + "."
            : "Click its partner on another layer.";
    found = null;
    try {
      found = Registration.ofPairs(every(places, 0), every(places, 1), scales.isSelected());
      bar.say("Pairs: " + Changes.describe(found) + " " + next);
    } catch (StippleException e) {
      bar.say(pairs < 3 ? next + " Three pairs are needed." : e.getMessage() + " " + next);
    }
    apply.setEnabled(found != null);
  }

  @Override
  public void paint(Graphics2D graphics, Eye eye) {
    Sketch sketch = new Sketch(graphics, eye);
    List<Vector3d> places = places();
    for (int i = 0; i < places.size(); i++) {
      sketch.lines(places.subList(i - i % 2, i + 1), Color.WHITE);
      sketch.dot(places.get(i), 3, i % 2 == 0 ? Sketch.ACCENT : AxisWidget.COLOURS.get(2));
      sketch.label(
          places.get(i),
          (i / 2 + 1)
              + (i % 2 == 0 || found == null
                  ? ""
                  : ": off by "
                      + Sketch.number(
                          found.map().apply(places.get(i - 1)).distance(places.get(i)))));
    }
  }

  private void turnTo(int next) {
    if (next != side) {
      views.put(side, Viewer.viewport().orbit());
      side = next;
      List<List<Vector3d>> layers =
          workspace.shown().visible().stream()
              .filter(
                  placed ->
                      !(placed.layer() instanceof CameraLayer)
                          && candidates(next).test(placed.item()))
              .map(placed -> Framing.subject(List.of(placed)))
              .toList();
      if (!layers.isEmpty() && layers.stream().noneMatch(Viewer::isAt)) {
        Viewer.viewport()
            .setOrbit(
                views.getOrDefault(
                    next, Framing.around(Viewer.viewport().orbit(), layers.getFirst())));
      }
    }
  }

  private static List<Vector3d> every(List<Vector3d> places, int first) {
    return IntStream.range(0, places.size() / 2)
        .mapToObj(pair -> places.get(2 * pair + first))
        .toList();
  }

  private void apply() {
    update(places());
    Registration result = found;
    if (result != null && workspace.scene().item(moving.id()).isPresent()) {
      workspace.activate(moving);
      Needs.IDLE.and(Needs.ALIGNABLE).attempt("Align", () -> Changes.align(moving, result));
    }
  }
}
