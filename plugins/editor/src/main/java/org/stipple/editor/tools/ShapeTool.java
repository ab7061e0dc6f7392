package org.stipple.editor.tools;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Shape;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stipple.editor.api.Selecting;
import org.stipple.editor.api.Viewer;
import org.stipple.scene.select.Eye;
import org.stipple.scene.select.ScreenRegion;
import org.stipple.viewport.Sketch;
import org.stipple.viewport.Tint;
import org.stipple.viewport.Tool;

/** Selects inside a shape that is dragged out on the screen. */
final class ShapeTool implements Tool {
  enum Kind {
    RECTANGLE,
    LASSO,
    BRUSH
  }

  private static float brushWidth = 40;

  private final Kind kind;
  private final List<Point> trail = new ArrayList<>();
  private @Nullable Point cursor;

  ShapeTool(Kind kind) {
    this.kind = kind;
  }

  static void select(Shape shape, InputEvent event) {
    Eye eye = Viewer.viewport().eye();
    boolean through = Selecting.isThrough();
    Selecting.select(
        Selecting.mode(event),
        placed ->
            through
                ? new ScreenRegion(shape, eye).through(placed)
                : new ScreenRegion(shape, eye).surface(placed));
  }

  static Path2D through(List<Point> points) {
    Path2D path = new Path2D.Float();
    path.moveTo(points.getFirst().x, points.getFirst().y);
    points.forEach(point -> path.lineTo(point.x, point.y));
    return path;
  }

  static void veil(Graphics2D graphics, Shape shape) {
    graphics.setColor(new Color(0x40000000 | Tint.SELECTION, true));
    graphics.fill(shape);
  }

  @Override
  public boolean press(MouseEvent event) {
    trail.clear();
    drag(event);
    return true;
  }

  @Override
  public void drag(MouseEvent event) {
    cursor = event.getPoint();
    trail.add(cursor);
  }

  @Override
  public void release(MouseEvent event) {
    if (!trail.isEmpty()) {
      trail.add(event.getPoint());
      select(shape(), event);
      trail.clear();
    }
  }

  @Override
  public void hover(MouseEvent event) {
    cursor = event.getPoint();
    if (kind == Kind.BRUSH) {
      event.getComponent().repaint();
    }
  }

  @Override
  public boolean key(KeyEvent event) {
    int key = event.getKeyCode();
    if (kind == Kind.BRUSH
        && (key == KeyEvent.VK_OPEN_BRACKET || key == KeyEvent.VK_CLOSE_BRACKET)) {
      brushWidth =
          Math.clamp(brushWidth * (key == KeyEvent.VK_CLOSE_BRACKET ? 1.25f : 0.8f), 4, 600);
      return true;
    }
    boolean abandons = key == KeyEvent.VK_ESCAPE && !trail.isEmpty();
    if (abandons) {
      trail.clear();
    }
    return abandons;
  }

  @Override
  public void paint(Graphics2D graphics, Eye eye) {
    if (!trail.isEmpty()) {
      veil(graphics, shape());
    }
    if (kind == Kind.BRUSH && cursor != null) {
      new Sketch(graphics, eye).stroke(Sketch.circle(cursor, brushWidth / 2), Color.WHITE);
    } else if (!trail.isEmpty()) {
      new Sketch(graphics, eye).stroke(shape(), Color.WHITE);
    }
  }

  private Shape shape() {
    Path2D path =
        through(kind == Kind.RECTANGLE ? List.of(trail.getFirst(), trail.getLast()) : trail);
    return switch (kind) {
      case RECTANGLE -> path.getBounds2D();
      case BRUSH ->
          new BasicStroke(brushWidth, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND)
              .createStrokedShape(path);
      case LASSO -> {
        path.closePath();
        yield path;
      }
    };
  }
}
