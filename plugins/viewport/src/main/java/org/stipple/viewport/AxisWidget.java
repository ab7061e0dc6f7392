package org.stipple.viewport;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.stipple.scene.select.Eye;

/**
 * The world's axes as the camera sees them, in a corner. A click on an end looks from that side.
 */
public final class AxisWidget {
  /** Those of x, y and z. */
  public static final List<Color> COLOURS =
      List.of(new Color(0xf2635f), new Color(0x7ccb5a), new Color(0x5c9df5));

  private static final int ARM = 28;
  private static final int KNOB = 8;

  private record End(int axis, int sign, Point2D at, double depth) {}

  private AxisWidget() {}

  static void paint(Graphics2D graphics, Eye eye) {
    graphics.setStroke(new BasicStroke(2));
    FontMetrics metrics = graphics.getFontMetrics();
    for (End end : ends(eye)) {
      Color colour = COLOURS.get(end.axis);
      double radius = end.sign > 0 ? KNOB : KNOB - 3;
      graphics.setColor(end.sign > 0 ? colour : colour.darker().darker());
      if (end.sign > 0) {
        graphics.draw(new Line2D.Double(centre(eye), end.at));
      }
      graphics.fill(Sketch.circle(end.at, radius));
      String name = end.sign > 0 ? "XYZ".substring(end.axis, end.axis + 1) : "";
      graphics.setColor(Color.BLACK);
      graphics.drawString(
          name,
          (float) end.at.getX() - metrics.stringWidth(name) / 2f,
          (float) end.at.getY() + (metrics.getAscent() - metrics.getDescent()) / 2f);
    }
  }

  static Optional<Vector3d> axisAt(Point2D at, Eye eye) {
    return ends(eye).reversed().stream()
        .filter(end -> end.at.distance(at) <= KNOB)
        .findFirst()
        .map(end -> new Vector3d().setComponent(end.axis, end.sign));
  }

  private static Point2D centre(Eye eye) {
    return new Point2D.Double(eye.camera().width() - ARM - 2.0 * KNOB, ARM + 2.0 * KNOB);
  }

  /** From far to near. */
  private static List<End> ends(Eye eye) {
    return IntStream.range(0, 6)
        .mapToObj(
            k -> {
              int sign = k < 3 ? 1 : -1;
              Vector3d seen =
                  new Vector3d().setComponent(k % 3, sign).rotate(eye.camera().pose().rotation());
              return new End(
                  k % 3,
                  sign,
                  new Point2D.Double(
                      centre(eye).getX() + ARM * seen.x, centre(eye).getY() + ARM * seen.y),
                  seen.z);
            })
        .sorted(Comparator.comparingDouble(end -> -end.depth))
        .toList();
  }
}
