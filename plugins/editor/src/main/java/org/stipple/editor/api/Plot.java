package org.stipple.editor.api;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import javax.swing.JComponent;
import javax.swing.UIManager;
import org.stipple.viewport.Sketch;
import org.stipple.viewport.Viewport;

/** A small line chart with its title, its latest value and its range. */
public final class Plot extends JComponent {
  private final String title;
  private final Color colour;
  private final String whenEmpty;
  private List<Point2D> points = List.of();

  public Plot(String title, Color colour, int height, String whenEmpty) {
    this.title = title;
    this.colour = colour;
    this.whenEmpty = whenEmpty;
    setName(title);
    setPreferredSize(new Dimension(0, height));
    setMinimumSize(getPreferredSize());
  }

  /** By rising x. */
  public void setPoints(List<Point2D> next) {
    points = next;
    repaint();
  }

  @Override
  protected void paintComponent(Graphics plain) {
    Graphics2D graphics = Sketch.smooth(plain);
    FontMetrics metrics = graphics.getFontMetrics();
    int top = metrics.getHeight() + 2;
    int height = getHeight() - top;
    graphics.setColor(Viewport.BACKGROUND);
    graphics.fillRoundRect(0, top, getWidth(), height, 6, 6);
    graphics.setColor(UIManager.getColor("Label.foreground"));
    graphics.drawString(title, 0, metrics.getAscent());
    if (points.isEmpty()) {
      graphics.drawString(whenEmpty, 8, top + (height + metrics.getAscent()) / 2);
      return;
    }
    String last = Sketch.number(points.getLast().getY());
    graphics.drawString(last, getWidth() - metrics.stringWidth(last), metrics.getAscent());
    DoubleSummaryStatistics range = points.stream().mapToDouble(Point2D::getY).summaryStatistics();
    graphics.setColor(UIManager.getColor("Label.disabledForeground"));
    graphics.setFont(graphics.getFont().deriveFont(10f));
    graphics.drawString(Sketch.number(range.getMax()), 4, top + 11);
    graphics.drawString(Sketch.number(range.getMin()), 4, getHeight() - 4);
    int left =
        8
            + Math.max(
                graphics.getFontMetrics().stringWidth(Sketch.number(range.getMax())),
                graphics.getFontMetrics().stringWidth(Sketch.number(range.getMin())));
    double first = points.getFirst().getX();
    Path2D line = new Path2D.Double();
    for (int i = points.size() - 1; i >= 0; i -= 1 + points.size() / 1000) {
      double x =
          left
              + (getWidth() - left - 6)
                  * (points.get(i).getX() - first)
                  / Math.max(1e-30, points.getLast().getX() - first);
      double y =
          getHeight()
              - 6
              - (height - 12)
                  * (range.getMax() > range.getMin()
                      ? (points.get(i).getY() - range.getMin()) / (range.getMax() - range.getMin())
                      : 0.5);
      line.append(new Line2D.Double(x, y, x, y), true);
    }
    graphics.setColor(colour);
    graphics.setStroke(new BasicStroke(1.6f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    graphics.draw(line);
  }
}
