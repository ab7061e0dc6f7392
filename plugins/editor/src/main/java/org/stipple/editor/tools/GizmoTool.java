package org.stipple.editor.tools;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Workspace;
import org.stipple.scene.Edits;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Placed;
import org.stipple.scene.Similarity;
import org.stipple.scene.StippleException;
import org.stipple.scene.select.Eye;
import org.stipple.viewport.AxisWidget;
import org.stipple.viewport.Sketch;
import org.stipple.viewport.Tool;

/** Moves, turns or scales the selection, or else the active layer's group, by dragging a handle. */
final class GizmoTool implements Tool {
  private final Gizmo gizmo;
  private final Workspace workspace = Workspace.get();
  private @Nullable Placed placed;
  private Vector3dc pivot = new Vector3d();
  private int held = -1;
  private Point from = new Point();
  private Similarity map = Similarity.IDENTITY;

  /**
   * While rows are dragged, the layer is shown twice: without them, and as only them in a group
   * that moves.
   */
  private @Nullable Group carried;

  GizmoTool(Gizmo gizmo) {
    this.gizmo = gizmo;
  }

  @Override
  public boolean press(MouseEvent event) {
    Point at = event.getPoint();
    held =
        Quick.isBusy() || !follow()
            ? -1
            : gizmo.handles(Viewer.viewport().eye(), pivot).entrySet().stream()
                .filter(
                    handle ->
                        new BasicStroke(2 * Gizmo.REACH)
                            .createStrokedShape(handle.getValue())
                            .contains(at))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(-1);
    from = at;
    map = Similarity.IDENTITY;
    if (held >= 0) {
      Bar.closeAny();
      Item item = Objects.requireNonNull(placed).item();
      carried =
          item.selected().isEmpty()
              ? null
              : Group.of(
                  "",
                  List.of(
                      item.copy(item.name())
                          .withHidden(item.selected().complement(item.layer().count()))));
    }
    return held >= 0;
  }

  @Override
  public void drag(MouseEvent event) {
    if (held >= 0) {
      Placed moving = Objects.requireNonNull(placed);
      Item item = moving.item();
      Similarity now =
          gizmo.drag(
              Viewer.viewport().eye(), pivot, held, from, event.getPoint(), event.isControlDown());
      Group rows = carried;
      map = now;
      workspace.setDraft(
          scene ->
              rows == null
                  ? Edits.moveGroup(scene, item, now)
                  : Edits.hide(scene, item).with(rows.withTransform(moving.toWorld().then(now))));
    }
  }

  @Override
  public void release(MouseEvent event) {
    if (held >= 0 && !map.isIdentity()) {
      Item item = Objects.requireNonNull(placed).item();
      Similarity whole = map;
      Quick.edit(
          Viewer.toolName(),
          scene -> {
            if (!scene.item(item.id()).equals(Optional.of(item))) {
              throw new StippleException(
                  "The layer changed while it was dragged, so it was not moved.");
            }
            return Edits.move(scene, item, whole);
          },
          _ -> Messages.status("%s: %s.", Viewer.toolName(), gizmo.describe(whole)));
    }
    Quick.inTurn(this::drop);
  }

  @Override
  public boolean key(KeyEvent event) {
    boolean dragging = held >= 0;
    if (dragging && event.getKeyCode() == KeyEvent.VK_ESCAPE) {
      drop();
    }
    return dragging;
  }

  @Override
  public void paint(Graphics2D graphics, Eye eye) {
    Sketch sketch = new Sketch(graphics, eye);
    if (held >= 0 || follow()) {
      Vector3d at = map.apply(pivot);
      gizmo
          .handles(eye, at)
          .forEach(
              (handle, shape) ->
                  sketch.stroke(
                      shape,
                      handle == held
                          ? Sketch.ACCENT
                          : handle == Gizmo.FREE ? Color.WHITE : AxisWidget.COLOURS.get(handle)));
      if (held >= 0) {
        sketch.label(at, gizmo.describe(map));
      }
    } else {
      obstacle().ifPresent(reason -> sketch.label(eye.camera().width() / 2.0 - 80, 24, reason));
    }
  }

  private void drop() {
    held = -1;
    map = Similarity.IDENTITY;
    workspace.setDraft(UnaryOperator.identity());
  }

  private Optional<String> obstacle() {
    return Needs.IDLE.and(Needs.MOVABLE).obstacle(workspace);
  }

  /** Puts the pivot in the middle of what would move, and says whether anything would. */
  private boolean follow() {
    Placed now =
        obstacle().isPresent() ? null : workspace.scene().place(workspace.active().orElseThrow());
    if (now != null && !now.equals(placed)) {
      pivot = now.middle();
    }
    placed = now;
    return now != null;
  }
}
