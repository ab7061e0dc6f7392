package org.stipple.editor;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import javax.swing.JComponent;
import javax.swing.UIManager;
import org.jspecify.annotations.Nullable;
import org.stipple.editor.api.Selecting;
import org.stipple.scene.select.Combine;
import org.stipple.scene.select.Histogram;
import org.stipple.viewport.Sketch;
import org.stipple.viewport.Tint;
import org.stipple.viewport.Viewport;

/** A histogram's bars, with the selected share of each, and the range that is being dragged. */
final class HistogramView extends JComponent {
  /** What to do with a range, both of whose ends count. */
  interface Choice {
    void range(Combine how, double low, double high);
  }

  private @Nullable Histogram histogram;
  private boolean logarithmic;
  private int from = -1;
  private int to;

  HistogramView(Choice choice) {
    setName("Bars");
    setPreferredSize(new Dimension(0, 200));
    setMinimumSize(getPreferredSize());
    MouseAdapter mouse =
        new MouseAdapter() {
          @Override
          public void mousePressed(MouseEvent event) {
            from = binAt(event);
            mouseDragged(event);
          }

          @Override
          public void mouseDragged(MouseEvent event) {
            to = binAt(event);
            repaint();
          }

          @Override
          public void mouseReleased(MouseEvent event) {
            if (histogram != null && from >= 0) {
              int last = Math.max(from, to) + 1;
              choice.range(
                  Selecting.mode(event),
                  Math.min(from, to) == 0
                      ? Double.NEGATIVE_INFINITY
                      : edge(histogram, Math.min(from, to)),
                  last == histogram.all().length
                      ? Double.POSITIVE_INFINITY
                      : Math.nextDown(edge(histogram, last)));
            }
            from = -1;
            repaint();
          }
        };
    addMouseListener(mouse);
    addMouseMotionListener(mouse);
  }

  void show(@Nullable Histogram next) {
    histogram = next;
    repaint();
  }

  void setLogarithmic(boolean next) {
    logarithmic = next;
    repaint();
  }

  @Override
  protected void paintComponent(Graphics plain) {
    Graphics2D graphics = Sketch.smooth(plain);
    FontMetrics metrics = graphics.getFontMetrics();
    int height = getHeight() - metrics.getHeight() - 2;
    graphics.setColor(Viewport.BACKGROUND);
    graphics.fillRect(0, 0, getWidth(), height);
    graphics.setColor(UIManager.getColor("Label.foreground"));
    if (histogram == null) {
      graphics.drawString("First choose a layer of points or splats.", 8, height / 2);
      return;
    }
    int bins = histogram.all().length;
    String high = Sketch.number(edge(histogram, from < 0 ? bins : Math.max(from, to) + 1));
    graphics.drawString(
        Sketch.number(edge(histogram, from < 0 ? 0 : Math.min(from, to))),
        0,
        getHeight() - metrics.getDescent());
    graphics.drawString(
        high, getWidth() - metrics.stringWidth(high), getHeight() - metrics.getDescent());
    double width = (double) getWidth() / bins;
    double unit = (height - 6) / level(Math.max(1, Arrays.stream(histogram.all()).max().orElse(1)));
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_OFF);
    for (boolean selected : new boolean[] {false, true}) {
      graphics.setColor(new Color(selected ? Tint.SELECTION : 0x6f87b3));
      for (int bin = 0; bin < bins; bin++) {
        double top =
            Math.ceil(unit * level((selected ? histogram.selected() : histogram.all())[bin]));
        graphics.fill(new Rectangle2D.Double(bin * width, height - top, width, top));
      }
    }
    if (from >= 0) {
      graphics.setColor(new Color(0x40ffffff, true));
      graphics.fill(
          new Rectangle2D.Double(
              Math.min(from, to) * width, 0, (Math.abs(to - from) + 1) * width, height));
    }
  }

  private double level(int count) {
    return logarithmic ? Math.log1p(count) : count;
  }

  private int binAt(MouseEvent event) {
    return histogram == null
        ? -1
        : Math.clamp(
            (long) event.getX() * histogram.all().length / getWidth(),
            0,
            histogram.all().length - 1);
  }

  private static double edge(Histogram histogram, int bin) {
    return histogram.low() + (histogram.high() - histogram.low()) * bin / histogram.all().length;
  }
}
