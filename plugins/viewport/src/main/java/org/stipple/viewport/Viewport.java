package org.stipple.viewport;

import java.awt.Color;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.ComponentAdapter;
import java.awt.event.ComponentEvent;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.swing.JComponent;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Item;
import org.stipple.scene.Placed;
import org.stipple.scene.Scene;
import org.stipple.scene.Setting;
import org.stipple.scene.select.Eye;
import org.stipple.scene.select.Picker;
import org.stipple.scene.view.Lighting;
import org.stipple.scene.view.Orbit;
import org.stipple.scene.view.Setup;

/** Shows a scene, with a tool and overlays. For the Swing thread. */
public final class Viewport extends JComponent {
  /** How it draws. */
  public record Display(
      @Setting(value = "Width of a point, in pixels.", min = 1, max = 32) int pointSize,
      @Setting("Darken what lies behind its neighbours, so that a cloud shows its shape.")
          boolean eyeDomeLighting,
      @Setting("Draw a grid on the ground.") boolean grid) {
    public static final Display DEFAULT = new Display(2, true, true);
  }

  public static final Color BACKGROUND = new Color(0x0b0c0f);

  private static final int REST_MILLIS = 200;

  private final RenderThread renderer =
      new RenderThread(result -> SwingUtilities.invokeLater(() -> receive(result)));
  private final Timer rest = new Timer(REST_MILLIS, _ -> redraw(false));
  private final List<Overlay> overlays = new ArrayList<>();
  private List<Placed> layers = List.of();
  private Lighting lighting = Lighting.DEFAULT;
  private Orbit orbit = Orbit.START;
  private Display display = Display.DEFAULT;
  private Tool tool = Tool.NONE;
  private RenderThread.@Nullable Result shown;

  public Viewport() {
    rest.setRepeats(false);
    setOpaque(true);
    setFocusable(true);
    var _ = new Navigation(this);
    addComponentListener(
        new ComponentAdapter() {
          @Override
          public void componentResized(ComponentEvent event) {
            redraw(true);
          }
        });
  }

  /** A scene that is {@code passing} is one of many in a row, and may first be drawn as a draft. */
  public void show(Scene scene, boolean passing) {
    List<Placed> next = scene.visible();
    if (!next.equals(layers) || !scene.lighting().equals(lighting)) {
      layers = next;
      lighting = scene.lighting();
      redraw(passing);
    }
    repaint();
  }

  public Orbit orbit() {
    return orbit;
  }

  public void setOrbit(Orbit next) {
    orbit = next;
    redraw(false);
  }

  /** In the pixels that mouse events have. */
  public Eye eye() {
    return orbit.eye(Math.max(1, getWidth()), Math.max(1, getHeight()));
  }

  /** What it draws and how, for a picture with so many pixels to each of its own. */
  public Setup setup(double scale) {
    return new Setup(
        layers, lighting, orbit.up(), display.pointSize() * scale, display.eyeDomeLighting());
  }

  public void setDisplay(Display next) {
    display = next;
    redraw(false);
  }

  public Tool tool() {
    return tool;
  }

  public void setTool(Tool next) {
    tool = next;
    repaint();
  }

  public void addOverlay(Overlay overlay) {
    overlays.add(overlay);
    repaint();
  }

  public void removeOverlay(Overlay overlay) {
    overlays.remove(overlay);
    repaint();
  }

  /** The search for what a pixel shows now, among some of the items. Any thread may make it. */
  public Supplier<Optional<Picker.Hit>> picking(Point2D at, Predicate<Item> among) {
    List<Placed> candidates = layers.stream().filter(placed -> among.test(placed.item())).toList();
    Eye eye = eye();
    int size = display.pointSize();
    return () -> Picker.pick(candidates, eye, at.getX() + 0.5, at.getY() + 0.5, size);
  }

  /** How long a frame takes. Any thread may ask. */
  public double frameSeconds() {
    return renderer.frameSeconds();
  }

  /** Gets ready to draw, as while a first file is being read. */
  public void prepare() {
    renderer.prepare();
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
    Graphics2D graphics = Sketch.smooth(plain);
    Eye eye = eye();
    graphics.setColor(BACKGROUND);
    graphics.fillRect(0, 0, getWidth(), getHeight());
    if (shown == null) {
      say(graphics, "Drawing...");
    } else if (shown instanceof RenderThread.Failed failed) {
      say(graphics, failed.reason());
    } else if (shown instanceof RenderThread.Drawn drawn) {
      overlays.forEach(overlay -> overlay.paintUnder(graphics, eye));
      graphics.drawImage(drawn.image(), 0, 0, getWidth(), getHeight(), null);
      overlays.forEach(overlay -> overlay.paint(graphics, eye));
      tool.paint(graphics, eye);
      drawn.legend().paint(graphics);
      AxisWidget.paint(graphics, eye);
      grid()
          .ifPresent(
              grid ->
                  new Sketch(graphics, eye)
                      .label(
                          12, getHeight() - 12, "Grid " + Sketch.number(grid.toWorld().scale())));
    }
  }

  /** One of many moves in a row, which may be drawn as a draft. */
  public void move(Orbit next) {
    orbit = next;
    redraw(true);
  }

  /** A change that leaves the picture as it is. */
  void refocus(Orbit next) {
    orbit = next;
  }

  /** In the middle, a sentence a line. */
  private void say(Graphics2D graphics, String text) {
    String[] lines = text.split("(?<=[.;]) ", -1);
    for (int i = 0; i < lines.length; i++) {
      new Sketch(graphics, eye())
          .label(
              (getWidth() - graphics.getFontMetrics().stringWidth(lines[i])) / 2.0,
              getHeight() / 2.0 + 24 * i,
              lines[i]);
    }
  }

  private Optional<Grid> grid() {
    return display.grid() && orbit.through() == null
        ? Optional.of(Grid.under(orbit))
        : Optional.empty();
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
    if (isDisplayable()
        && getWidth() > 0
        && getHeight() > 0
        && (shown != null || !layers.isEmpty())) {
      double scale = getGraphicsConfiguration().getDefaultTransform().getScaleX();
      renderer.request(
          new RenderThread.Request(
              orbit.through() == null ? setup(scale) : setup(scale).withoutEyeDome(),
              eye()
                  .resized(
                      (int) Math.ceil(getWidth() * scale), (int) Math.ceil(getHeight() * scale)),
              grid().orElse(null),
              moving));
    }
  }
}
