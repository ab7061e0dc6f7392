package org.stipple.editor.api;

import java.awt.BasicStroke;
import java.awt.Component;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.Arrays;
import javax.swing.Icon;
import javax.swing.UIManager;
import org.stipple.viewport.Sketch;

/**
 * A line drawing of 18 by 18 in the button's own colour, sharp at any scale. Its strokes are
 * divided by semicolons, and each is a list of x and y, or an "o" with a circle's x, y and radius.
 */
record Glyph(String strokes) implements Icon {
  private static final int SIZE = 18;

  @Override
  public void paintIcon(Component component, Graphics plain, int x, int y) {
    Graphics2D graphics = Sketch.smooth(plain.create(x, y, SIZE, SIZE));
    graphics.setColor(
        component.isEnabled()
            ? component.getForeground()
            : UIManager.getColor("Label.disabledForeground"));
    graphics.setStroke(new BasicStroke(1.4f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    for (String stroke : strokes.split(";", -1)) {
      double[] n =
          Arrays.stream(stroke.replace("o", "").strip().split("[ ,]", -1))
              .mapToDouble(Double::parseDouble)
              .toArray();
      Path2D line = new Path2D.Double();
      line.moveTo(n[0], n[1]);
      for (int i = 2; i + 1 < n.length; i += 2) {
        line.lineTo(n[i], n[i + 1]);
      }
      graphics.draw(
          stroke.contains("o") ? Sketch.circle(new Point2D.Double(n[0], n[1]), n[2]) : line);
    }
    graphics.dispose();
  }

  @Override
  public int getIconWidth() {
    return SIZE;
  }

  @Override
  public int getIconHeight() {
    return SIZE;
  }
}
