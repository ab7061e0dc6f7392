package org.stipple.editor.tools;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.event.MouseEvent;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Selecting;
import org.stipple.editor.api.Viewer;
import org.stipple.scene.select.Eye;
import org.stipple.scene.select.Picker;
import org.stipple.scene.select.Regions;
import org.stipple.viewport.Sketch;
import org.stipple.viewport.Tool;

/** Selects a ball, dragged out from a point. */
final class SphereTool implements Tool {
  private @Nullable Vector3dc centre;
  private Point edge = new Point();

  @Override
  public boolean press(MouseEvent event) {
    edge = event.getPoint();
    Quick.run(
        "Pick",
        Viewer.viewport().picking(edge, _ -> true),
        hit -> centre = hit.map(Picker.Hit::position).orElse(null));
    return true;
  }

  @Override
  public void drag(MouseEvent event) {
    edge = event.getPoint();
  }

  @Override
  public void release(MouseEvent event) {
    Quick.inTurn(
        () -> {
          Vector3dc middle = centre;
          centre = null;
          if (middle == null) {
            Messages.status("Nothing was selected. Start the sphere on a point.");
          } else {
            double radius = radius(middle, event.getPoint(), Viewer.viewport().eye());
            Selecting.select(
                Selecting.mode(event), placed -> Regions.sphere(placed, middle, radius));
          }
        });
  }

  @Override
  public void paint(Graphics2D graphics, Eye eye) {
    if (centre != null) {
      Sketch sketch = new Sketch(graphics, eye);
      double radius = radius(centre, edge, eye);
      for (int axis = 0; axis < 3; axis++) {
        sketch.lines(
            Sketch.ring(
                centre,
                new Vector3d().setComponent(axis, radius),
                new Vector3d().setComponent((axis + 1) % 3, radius)),
            Color.WHITE);
      }
      sketch.label(edge.x + 14, edge.y, "Radius " + Sketch.number(radius));
    }
  }

  private static double radius(Vector3dc centre, Point edge, Eye eye) {
    return eye.unproject(edge.x, edge.y, eye.project(centre).z).distance(centre);
  }
}
