package org.stipple.editor.film;

import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.function.BiConsumer;
import java.util.function.DoubleConsumer;
import javax.swing.JComponent;
import javax.swing.UIManager;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.film.Film;
import org.stipple.scene.view.CameraPath;
import org.stipple.scene.view.Keyframe;
import org.stipple.viewport.Sketch;
import org.stipple.viewport.Viewport;

/**
 * The camera path's seconds and keyframes. A drag moves the playhead, or a keyframe to another
 * time.
 */
final class Track extends JComponent {
  private static final int MARGIN = 14;
  private static final int KNOB = 6;

  private final transient DoubleConsumer seek;
  private transient CameraPath path = CameraPath.NONE;
  private double playhead;
  private transient @Nullable Keyframe held;
  private double heldAt;

  Track(DoubleConsumer seek, BiConsumer<Keyframe, Double> retime) {
    this.seek = seek;
    setName("Track");
    setPreferredSize(new Dimension(0, 48));
    MouseAdapter mouse =
        new MouseAdapter() {
          @Override
          public void mousePressed(MouseEvent event) {
            held =
                path.keys().stream()
                    .filter(
                        key -> event.getPoint().distance(x(key.seconds()), keyRow()) <= KNOB + 2)
                    .findFirst()
                    .orElse(null);
            heldAt = held == null ? 0 : held.seconds();
            seek.accept(held == null ? seconds(event) : heldAt);
          }

          @Override
          public void mouseDragged(MouseEvent event) {
            drag(seconds(event));
          }

          @Override
          public void mouseReleased(MouseEvent event) {
            if (held != null && heldAt != held.seconds()) {
              retime.accept(held, heldAt);
            }
            held = null;
            repaint();
          }
        };
    addMouseListener(mouse);
    addMouseMotionListener(mouse);
  }

  void show(CameraPath next, double nextPlayhead) {
    path = next;
    playhead = nextPlayhead;
    repaint();
  }

  @Override
  protected void paintComponent(Graphics plain) {
    Graphics2D graphics = Sketch.smooth(plain);
    graphics.setColor(Viewport.BACKGROUND);
    graphics.fillRect(0, 0, getWidth(), getHeight());
    graphics.setColor(UIManager.getColor("Label.disabledForeground"));
    if (path.keys().isEmpty()) {
      graphics.drawString(
          "Add the view as a keyframe, move the camera, and add another. Or take a turntable.",
          MARGIN,
          getHeight() / 2 + 5);
      return;
    }
    int step = (int) Math.ceil(50 * span() / Math.max(1, getWidth()));
    for (int second = 0; second <= span(); second += step) {
      graphics.draw(new Line2D.Double(x(second), 0, x(second), 6));
      graphics.drawString(second + " s", (float) x(second) + 3, 15);
    }
    graphics.fill(new Rectangle2D.Double(x(0), keyRow() - 1, x(path.seconds()) - x(0), 2));
    graphics.setColor(UIManager.getColor("Label.foreground"));
    path.keys()
        .forEach(
            key ->
                graphics.fill(
                    Sketch.circle(
                        new Point2D.Double(x(key.equals(held) ? heldAt : key.seconds()), keyRow()),
                        KNOB)));
    graphics.setColor(Sketch.ACCENT);
    graphics.fill(new Rectangle2D.Double(x(playhead) - 1, 0, 2, getHeight()));
  }

  private void drag(double seconds) {
    heldAt = seconds;
    if (held == null) {
      seek.accept(seconds);
    }
    repaint();
  }

  /** There is room after the end, for the next keyframe. */
  private double span() {
    return path.seconds() + CameraPath.GAP;
  }

  private double keyRow() {
    return (getHeight() + 16) / 2.0;
  }

  private double x(double seconds) {
    return MARGIN + (getWidth() - 2 * MARGIN) * seconds / span();
  }

  private double seconds(MouseEvent event) {
    return Math.rint(
            20
                * Math.clamp(
                    (event.getX() - MARGIN) * span() / Math.max(1, getWidth() - 2 * MARGIN),
                    0,
                    Math.min(span(), Film.LONGEST)))
        / 20;
  }
}
