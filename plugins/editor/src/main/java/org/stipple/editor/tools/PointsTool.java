package org.stipple.editor.tools;

import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import javax.swing.JCheckBox;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Workspace;
import org.stipple.scene.Edits;
import org.stipple.scene.Item;
import org.stipple.scene.Scene;
import org.stipple.scene.Similarity;
import org.stipple.viewport.Tool;

/**
 * A tool for which the user clicks a few points, with a bar that says what they give. The points
 * move with their layers.
 */
abstract class PointsTool implements Tool {
  private record Mark(Item item, Vector3dc inFile) {}

  final Workspace workspace = Workspace.get();
  final Bar bar = new Bar().lasting();
  private final List<Mark> marks = new ArrayList<>();
  private final int most;

  /** A click after so many points starts again. */
  PointsTool(int most) {
    this.most = most;
  }

  /** Says in the bar what the points give. */
  abstract void update(List<Vector3d> places);

  /** Which items the next click may land on. */
  Predicate<Item> candidates(int marked) {
    return _ -> true;
  }

  final void begin() {
    Tools.openWith(this, bar);
    update(List.of());
  }

  final List<Vector3d> places() {
    Scene scene = workspace.shown();
    if (marks.stream().anyMatch(mark -> scene.item(mark.item.id()).isEmpty())) {
      marks.clear();
    }
    return marks.stream()
        .map(mark -> scene.groupOf(mark.item).transform().apply(mark.inFile))
        .toList();
  }

  /** The switch between moving every layer and only those that were clicked. */
  final JCheckBox allLayers() {
    JCheckBox all = bar.add(new JCheckBox("All layers", true));
    all.setToolTipText(
        "Move every layer that is not locked, so that they stay together; or only those that you clicked.");
    all.setFocusable(false);
    return all;
  }

  /** Makes the change and returns true, or says why it cannot. */
  final boolean move(String name, Similarity map, JCheckBox all) {
    Scene scene = workspace.scene();
    Needs free =
        Needs.that(
            _ ->
                marks.stream()
                    .allMatch(
                        mark ->
                            scene.item(mark.item.id()).isPresent()
                                && !scene.groupOf(mark.item).isLocked()),
            "A layer that you clicked is locked.");
    Predicate<Item> moves =
        item -> all.isSelected() || marks.stream().anyMatch(mark -> mark.item.id() == item.id());
    return Needs.IDLE
        .and(free)
        .attempt(
            name, () -> workspace.document().edit(name, now -> Edits.moveAll(now, map, moves)));
  }

  @Override
  public final void click(MouseEvent event) {
    Quick.inTurn(
        () ->
            Quick.run(
                "Pick",
                Viewer.viewport().picking(event.getPoint(), candidates(marks.size() % most)),
                hit -> {
                  hit.ifPresentOrElse(
                      found -> {
                        if (marks.size() == most) {
                          marks.clear();
                        }
                        marks.add(
                            new Mark(
                                found.placed().item(),
                                found.placed().toWorld().inverse().apply(found.position())));
                      },
                      () -> Messages.status("There is no point there that this can use."));
                  update(places());
                  Viewer.viewport().repaint();
                }));
  }

  @Override
  public final boolean key(KeyEvent event) {
    boolean back = event.getKeyCode() == KeyEvent.VK_BACK_SPACE;
    if (back && !marks.isEmpty()) {
      marks.removeLast();
      update(places());
    }
    return back;
  }
}
