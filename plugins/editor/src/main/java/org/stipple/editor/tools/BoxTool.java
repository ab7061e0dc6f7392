package org.stipple.editor.tools;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.event.MouseEvent;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.stipple.editor.api.Selecting;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Workspace;
import org.stipple.scene.Bounds;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Placed;
import org.stipple.scene.Rows;
import org.stipple.scene.select.Combine;
import org.stipple.scene.select.Eye;
import org.stipple.scene.select.Regions;
import org.stipple.scene.view.Framing;
import org.stipple.viewport.AxisWidget;
import org.stipple.viewport.Sketch;
import org.stipple.viewport.Tool;

/**
 * Selects inside a box along the world's axes. It starts around the selection, or else the layer.
 */
final class BoxTool implements Tool {
  /** The least corner, and the greatest. */
  private final List<Vector3d> corners;

  /** The selection that the box is combined with. */
  private final Rows before;

  private final Layer layer;
  private int held = -1;
  private double grip;

  BoxTool() {
    Workspace workspace = Workspace.get();
    Item item = workspace.active().orElseThrow();
    Placed placed = workspace.scene().place(item);
    List<Vector3d> sample =
        item.isNarrowed()
            ? placed.sample(item.selected(), 4096)
            : Framing.withoutBackdrop(Framing.subject(List.of(placed)));
    corners =
        sample.isEmpty()
            ? List.of(new Vector3d(-1), new Vector3d(1))
            : List.of(Percentiles.corner(sample, 0.01), Percentiles.corner(sample, 0.99));
    Vector3d margin = new Vector3d(corners.get(0).distance(corners.get(1)) / 25);
    corners.get(0).sub(margin);
    corners.get(1).add(margin);
    before = item.selected();
    layer = item.layer();
    if (!item.isNarrowed()) {
      select(Selecting.mode());
    }
  }

  @Override
  public boolean press(MouseEvent event) {
    Eye eye = Viewer.viewport().eye();
    held =
        IntStream.range(0, 6)
            .boxed()
            .filter(
                face ->
                    Sketch.pixel(eye, handle(face))
                        .filter(at -> at.distance(event.getPoint()) <= Gizmo.REACH)
                        .isPresent())
            .min(Comparator.comparingDouble(face -> eye.project(handle(face)).z))
            .orElse(-1);
    grip = held < 0 ? 0 : along(event);
    return held >= 0;
  }

  @Override
  public void drag(MouseEvent event) {
    int axis = held % 3;
    double wanted = corners.get(held / 3).get(axis) + along(event) - grip;
    double other = corners.get(1 - held / 3).get(axis);
    corners
        .get(held / 3)
        .setComponent(axis, held < 3 ? Math.min(wanted, other) : Math.max(wanted, other));
  }

  @Override
  public void release(MouseEvent event) {
    held = -1;
    select(Selecting.mode(event));
  }

  private void select(Combine how) {
    Bounds box = new Bounds(new Vector3d(corners.get(0)), new Vector3d(corners.get(1)));
    Selecting.select(
        Combine.SET,
        placed ->
            how.apply(
                placed.layer().equals(layer) ? before : placed.item().selected(),
                Regions.box(placed, box)));
  }

  @Override
  public void paint(Graphics2D graphics, Eye eye) {
    Sketch sketch = new Sketch(graphics, eye);
    for (int corner = 0; corner < 8; corner++) {
      for (int bit = 1; bit < 8; bit *= 2) {
        if ((corner & bit) == 0) {
          sketch.lines(List.of(corner(corner), corner(corner | bit)), Color.WHITE);
        }
      }
    }
    for (int face = 0; face < 6; face++) {
      sketch.dot(handle(face), 5, face == held ? Sketch.ACCENT : AxisWidget.COLOURS.get(face % 3));
    }
    Vector3d size = corners.get(1).sub(corners.get(0), new Vector3d());
    if (held >= 0) {
      sketch.label(
          handle(held),
          Sketch.number(size.x) + " x " + Sketch.number(size.y) + " x " + Sketch.number(size.z));
    }
  }

  private double along(MouseEvent event) {
    return Gizmo.along(Viewer.viewport().eye(), handle(held), held % 3, event.getPoint());
  }

  private Vector3d corner(int bits) {
    return new Vector3d(
        corners.get(bits & 1).x, corners.get((bits >> 1) & 1).y, corners.get(bits >> 2).z);
  }

  /** Faces 0 to 2 are at the least x, y and z, and 3 to 5 at the greatest. */
  private Vector3d handle(int face) {
    return corners
        .get(0)
        .lerp(corners.get(1), 0.5, new Vector3d())
        .setComponent(face % 3, corners.get(face / 3).get(face % 3));
  }
}
