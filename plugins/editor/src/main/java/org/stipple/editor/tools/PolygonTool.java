package org.stipple.editor.tools;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.stipple.editor.api.Viewer;
import org.stipple.scene.Pose;
import org.stipple.scene.select.Eye;
import org.stipple.viewport.Sketch;
import org.stipple.viewport.Tool;

/** Selects inside corners that are clicked. Moving the camera forgets them. */
final class PolygonTool implements Tool {
  private static final int CLOSING_PIXELS = 6;

  private final List<Point> corners = new ArrayList<>();
  private Point cursor = new Point();
  private Pose drawnFrom = Viewer.viewport().eye().camera().pose();

  @Override
  public void click(MouseEvent event) {
    forgetIfMoved();
    cursor = event.getPoint();
    if (corners.size() >= 3
        && Stream.of(corners.getFirst(), corners.getLast())
            .anyMatch(corner -> corner.distance(cursor) < CLOSING_PIXELS)) {
      close(event);
    } else {
      corners.add(cursor);
    }
  }

  @Override
  public void hover(MouseEvent event) {
    cursor = event.getPoint();
    if (!corners.isEmpty()) {
      event.getComponent().repaint();
    }
  }

  @Override
  public boolean key(KeyEvent event) {
    if (corners.isEmpty()) { // One Backspace too many must not delete the selection.
      return event.getKeyCode() == KeyEvent.VK_BACK_SPACE;
    }
    switch (event.getKeyCode()) {
      case KeyEvent.VK_ENTER -> close(event);
      case KeyEvent.VK_BACK_SPACE -> corners.removeLast();
      case KeyEvent.VK_ESCAPE -> corners.clear();
      default -> {
        return false;
      }
    }
    return true;
  }

  @Override
  public void paint(Graphics2D graphics, Eye eye) {
    forgetIfMoved();
    if (!corners.isEmpty()) {
      Path2D path = ShapeTool.through(corners);
      path.lineTo(cursor.x, cursor.y);
      ShapeTool.veil(graphics, path);
      new Sketch(graphics, eye).stroke(path, Color.WHITE);
      new Sketch(graphics, eye)
          .stroke(Sketch.circle(corners.getFirst(), CLOSING_PIXELS - 2), Sketch.ACCENT);
    }
  }

  private void close(InputEvent event) {
    ShapeTool.select(ShapeTool.through(corners), event);
    corners.clear();
  }

  private void forgetIfMoved() {
    Pose now = Viewer.viewport().eye().camera().pose();
    if (now.angleTo(drawnFrom) > 1e-6
        || now.centre().distance(drawnFrom.centre())
            > 1e-6 * Viewer.viewport().orbit().distance()) {
      corners.clear();
    }
    drawnFrom = now;
  }
}
