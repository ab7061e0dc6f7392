package org.stipple.viewport;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.swing.UIManager;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.select.Eye;

/**
 * Lines, dots and labels at places in the world, for overlays. What is behind the camera is left
 * out.
 */
public record Sketch(Graphics2D graphics, Eye eye) {
  public static final Color ACCENT = new Color(0xffd24a);

  static final Color PLATE = new Color(0xd0101216, true);
  static final Color TEXT = new Color(0xe6e6e6);

  private static final int RING_SEGMENTS = 64;

  public static Shape circle(Point2D centre, double radius) {
    return new Ellipse2D.Double(
        centre.getX() - radius, centre.getY() - radius, 2 * radius, 2 * radius);
  }

  /** Four significant digits, and all before the point. */
  public static String number(double value) {
    return !Double.isFinite(value)
            || Math.abs(value) >= 1e15
            || (value != 0 && Math.abs(value) < 1e-6)
        ? String.format(Locale.ROOT, "%.4g", value)
        : new BigDecimal(value)
            .round(new MathContext((int) Math.max(4, Math.log10(Math.abs(value)) + 1)))
            .stripTrailingZeros()
            .toPlainString();
  }

  /** Smooths what is then drawn, and gives it the labels' font. */
  public static Graphics2D smooth(Graphics plain) {
    Graphics2D graphics = (Graphics2D) plain;
    graphics.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.setFont(UIManager.getFont("Label.font"));
    return graphics;
  }

  public static Optional<Point2D> pixel(Eye eye, Vector3dc place) {
    Vector3d seen = eye.project(place);
    return seen.z > eye.near() ? Optional.of(new Point2D.Double(seen.x, seen.y)) : Optional.empty();
  }

  /** The lines from each place to the next. */
  public static Shape path(Eye eye, List<? extends Vector3dc> places) {
    Path2D path = new Path2D.Double();
    for (int i = 1; i < places.size(); i++) {
      Vector3dc from = places.get(i - 1);
      Vector3dc to = places.get(i);
      double near = eye.near() + eye.focus() / 1000;
      double first = eye.project(from).z;
      double second = eye.project(to).z;
      if (Math.max(first, second) > near) {
        Vector3d cut = from.lerp(to, (near - first) / (second - first), new Vector3d());
        Vector3d start = eye.project(first < near ? cut : from);
        Vector3d end = eye.project(second < near ? cut : to);
        path.append(new Line2D.Double(start.x, start.y, end.x, end.y), i > 1 && first >= near);
      }
    }
    return path;
  }

  /** An ellipse with these two half axes. */
  public static List<Vector3d> ring(Vector3dc centre, Vector3dc one, Vector3dc other) {
    return IntStream.rangeClosed(0, RING_SEGMENTS)
        .mapToDouble(k -> 2 * Math.PI * k / RING_SEGMENTS)
        .mapToObj(
            angle -> new Vector3d(centre).fma(Math.cos(angle), one).fma(Math.sin(angle), other))
        .toList();
  }

  /** With a dark edge, so that it shows on anything. */
  public void stroke(Shape shape, Color colour) {
    graphics.setStroke(new BasicStroke(3.5f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    graphics.setColor(PLATE);
    graphics.draw(shape);
    graphics.setStroke(new BasicStroke(1.6f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    graphics.setColor(colour);
    graphics.draw(shape);
  }

  public void lines(List<? extends Vector3dc> places, Color colour) {
    stroke(path(eye, places), colour);
  }

  public void dot(Vector3dc place, double radius, Color colour) {
    pixel(eye, place)
        .ifPresent(
            at -> {
              stroke(circle(at, radius), colour);
              graphics.fill(circle(at, radius));
            });
  }

  public void label(Vector3dc place, String text) {
    pixel(eye, place).ifPresent(at -> label(at.getX() + 10, at.getY() - 10, text));
  }

  /** The text starts at the pixel. */
  public void label(double x, double y, String text) {
    FontMetrics metrics = graphics.getFontMetrics();
    graphics.setColor(PLATE);
    graphics.fillRoundRect(
        (int) x - 5,
        (int) y - metrics.getAscent() - 2,
        metrics.stringWidth(text) + 10,
        metrics.getHeight() + 4,
        6,
        6);
    graphics.setColor(TEXT);
    graphics.drawString(text, (int) x, (int) y);
  }
}
