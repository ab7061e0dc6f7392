package org.stipple.viewport;

import java.awt.Color;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.RenderingHints;
import java.awt.event.ComponentAdapter;
import java.awt.event.ComponentEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.util.List;
import javax.swing.JComponent;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import javax.swing.UIManager;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Camera;
import org.stipple.scene.Scene;

/**
 * Shows a scene. Dragging orbits, dragging with another button or Shift pans, and the wheel zooms.
 */
public final class Viewport extends JComponent {
  private static final int BACKGROUND = 0x0b0c0f;
  private static final Color TEXT = new Color(0xa9b0bc);
  private static final int REST_MILLIS = 200;

  private final RenderThread renderer =
      new RenderThread(result -> SwingUtilities.invokeLater(() -> receive(result)));
  private final Timer rest = new Timer(REST_MILLIS, _ -> redraw(false));
  private final String emptyHint;
  private List<Placed> layers = List.of();
  private Orbit orbit = Orbit.START;
  private RenderThread.@Nullable Result shown;

  /** The hint is shown while there is nothing to draw. */
  public Viewport(String emptyHint) {
    this.emptyHint = emptyHint;
    rest.setRepeats(false);
    setOpaque(true);
    setFocusable(true);
    Navigation navigation = new Navigation();
    addMouseListener(navigation);
    addMouseMotionListener(navigation);
    addMouseWheelListener(navigation);
    addComponentListener(
        new ComponentAdapter() {
          @Override
          public void componentResized(ComponentEvent event) {
            redraw(true);
          }
        });
  }

  public void show(Scene scene) {
    List<Placed> next = Placed.visibleIn(scene);
    if (!next.equals(layers)) {
      layers = next;
      redraw(false);
    }
  }

  /** Moves the camera so that these layers fill the view. */
  public void frame(Scene scene) {
    orbit = Orbit.framing(Placed.visibleIn(scene));
    redraw(false);
  }

  /** How long a frame takes. Any thread may ask. */
  public double frameSeconds() {
    return renderer.frameSeconds();
  }

  /** Frees the GPU's memory until the viewport is next drawn. */
  public void release() {
    rest.stop();
    renderer.release();
  }

  @Override
  public void addNotify() {
    super.addNotify();
    redraw(false);
  }

  @Override
  protected void paintComponent(Graphics plain) {
    Graphics2D graphics = (Graphics2D) plain;
    graphics.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setFont(UIManager.getFont("Label.font"));
    graphics.setColor(new Color(BACKGROUND));
    graphics.fillRect(0, 0, getWidth(), getHeight());
    if (shown instanceof RenderThread.Failed failed) {
      paintLines(graphics, failed.reason().split("(?<=[.;]) ", -1), getHeight() / 2);
    } else if (layers.isEmpty()) {
      paintLines(graphics, emptyHint.split("\n", -1), getHeight() / 2);
    } else if (shown instanceof RenderThread.Drawn drawn) {
      graphics.drawImage(drawn.image(), 0, 0, getWidth(), getHeight(), null);
      drawn.legend().paint(graphics);
    }
  }

  private void paintLines(Graphics2D graphics, String[] lines, int middle) {
    FontMetrics metrics = graphics.getFontMetrics();
    graphics.setColor(TEXT);
    for (int i = 0; i < lines.length; i++) {
      graphics.drawString(
          lines[i],
          (getWidth() - metrics.stringWidth(lines[i])) / 2,
          middle + (2 * i + 1 - lines.length) * metrics.getHeight() * 3 / 4);
    }
  }

  private void receive(RenderThread.Result result) {
    shown = result;
    if (result instanceof RenderThread.Drawn drawn && drawn.reduced()) {
      rest.restart();
    }
    repaint();
  }

  private void redraw(boolean moving) {
    rest.stop();
    if (isDisplayable() && getWidth() > 0 && getHeight() > 0) {
      double scale = getGraphicsConfiguration().getDefaultTransform().getScaleX();
      Camera camera =
          orbit.camera((int) Math.ceil(getWidth() * scale), (int) Math.ceil(getHeight() * scale));
      renderer.request(
          new RenderThread.Request(
              layers,
              camera,
              new Engine.Look(orbit.distance() / 100, BACKGROUND, (float) (2 * scale)),
              moving));
    }
  }

  private final class Navigation extends MouseAdapter {
    private Point last = new Point();

    @Override
    public void mousePressed(MouseEvent event) {
      requestFocusInWindow();
      last = event.getPoint();
    }

    @Override
    public void mouseDragged(MouseEvent event) {
      double right = share(event.getX() - last.x);
      double down = share(event.getY() - last.y);
      last = event.getPoint();
      orbit =
          SwingUtilities.isLeftMouseButton(event) && !event.isShiftDown()
              ? orbit.turned(Math.PI * right, Math.PI * down)
              : orbit.panned(right, down);
      redraw(true);
    }

    @Override
    public void mouseWheelMoved(MouseWheelEvent event) {
      orbit =
          orbit.zoomed(
              Math.pow(1.15, event.getPreciseWheelRotation()),
              share(event.getX() - getWidth() / 2.0),
              share(event.getY() - getHeight() / 2.0));
      redraw(true);
    }

    private double share(double pixels) {
      return pixels / Math.max(1, Math.min(getWidth(), getHeight()));
    }
  }
}
