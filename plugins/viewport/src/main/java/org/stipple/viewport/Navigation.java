package org.stipple.viewport;

import java.awt.Point;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.view.Orbit;

/** Moves the viewport's camera by mouse and keys, and hands the tool what is the tool's. */
final class Navigation extends MouseAdapter {
  private enum Drag {
    NONE,
    TOOL,
    ORBIT,
    PAN
  }

  /** A press that strays by less than this many pixels is a click. */
  private static final int CLICK = 4;

  /** Flying covers the distance to the target in a second, or with Shift in a quarter. */
  private static final double HASTE = 4;

  private static final Map<Integer, Vector3dc> FLIGHT =
      Map.of(
          KeyEvent.VK_W,
          new Vector3d(0, 0, 1),
          KeyEvent.VK_S,
          new Vector3d(0, 0, -1),
          KeyEvent.VK_D,
          new Vector3d(1, 0, 0),
          KeyEvent.VK_A,
          new Vector3d(-1, 0, 0),
          KeyEvent.VK_E,
          new Vector3d(0, 1, 0),
          KeyEvent.VK_Q,
          new Vector3d(0, -1, 0));

  private final Viewport viewport;
  private final Latest picks = new Latest("stipple-pivot");
  private final Set<Integer> held = new HashSet<>();
  private final Timer flight = new Timer(16, _ -> fly());
  private long lastFlown;
  private Drag drag = Drag.NONE;

  /** A key may change the tool during a drag, which the new one must not be handed. */
  private @Nullable Tool pressed;

  private boolean moved;
  private Point last = new Point();
  private Point lastWheel = new Point(-CLICK, -CLICK);
  private @Nullable Vector3dc pivot;

  Navigation(Viewport viewport) {
    this.viewport = viewport;
    viewport.addMouseListener(this);
    viewport.addMouseMotionListener(this);
    viewport.addMouseWheelListener(this);
    viewport.addKeyListener(
        new KeyAdapter() {
          @Override
          public void keyPressed(KeyEvent event) {
            press(event);
          }

          @Override
          public void keyReleased(KeyEvent event) {
            held.remove(event.getKeyCode());
          }
        });
    viewport.addFocusListener(
        new FocusAdapter() {
          @Override
          public void focusLost(FocusEvent event) {
            held.clear();
          }
        });
  }

  @Override
  public void mousePressed(MouseEvent event) {
    viewport.requestFocusInWindow();
    if (drag != Drag.NONE) {
      return;
    }
    last = event.getPoint();
    moved = false;
    Optional<Vector3d> axis = AxisWidget.axisAt(last, viewport.eye());
    if (!SwingUtilities.isLeftMouseButton(event)) {
      drag = Drag.PAN;
    } else if (axis.isPresent()) {
      viewport.setOrbit(viewport.orbit().looking(axis.get().negate()));
    } else if (!event.isAltDown()
        && !held.contains(KeyEvent.VK_SPACE)
        && viewport.tool().press(event)) {
      drag = Drag.TOOL;
      pressed = viewport.tool();
    } else {
      drag = event.isShiftDown() ? Drag.PAN : Drag.ORBIT;
    }
    if (drag == Drag.PAN || drag == Drag.ORBIT) {
      findPivot(last);
    }
    viewport.repaint();
  }

  @Override
  public void mouseDragged(MouseEvent event) {
    moved |= event.getPoint().distance(last) >= CLICK;
    dropIfToolChanged();
    if (drag == Drag.TOOL) {
      viewport.tool().drag(event);
      viewport.repaint();
    } else if (moved && drag != Drag.NONE) {
      double right = share(event.getX() - last.x);
      double down = share(event.getY() - last.y);
      last = event.getPoint();
      Orbit orbit = viewport.orbit();
      viewport.move(
          drag == Drag.PAN
              ? orbit.panned(right, down)
              : viewport.tool().flies()
                  ? orbit.turned(orbit.position(), right, down)
                  : orbit.turned(
                      pivot != null ? pivot : orbit.target(), Math.PI * right, Math.PI * down));
    }
  }

  @Override
  public void mouseReleased(MouseEvent event) {
    dropIfToolChanged();
    Drag ended = drag;
    drag = Drag.NONE;
    if (ended == Drag.TOOL) {
      viewport.tool().release(event);
    } else if (ended != Drag.NONE && !moved && SwingUtilities.isLeftMouseButton(event)) {
      viewport.tool().click(event);
    }
    viewport.repaint();
  }

  @Override
  public void mouseMoved(MouseEvent event) {
    viewport.tool().hover(event);
  }

  @Override
  public void mouseWheelMoved(MouseWheelEvent event) {
    if (event.getPoint().distance(lastWheel) >= CLICK) {
      lastWheel = event.getPoint();
      findPivot(lastWheel);
    }
    viewport.move(
        viewport
            .orbit()
            .zoomed(
                Math.pow(1.15, event.getPreciseWheelRotation()),
                share(event.getX() - viewport.getWidth() / 2.0),
                share(event.getY() - viewport.getHeight() / 2.0)));
  }

  /**
   * What is under the cursor becomes the pivot, and its depth that at which the scene is dragged
   * and zoomed.
   */
  private void findPivot(Point at) {
    pivot = null;
    picks.run(
        viewport.picking(at, _ -> true),
        hit ->
            hit.ifPresent(
                found -> {
                  pivot = found.position();
                  viewport.refocus(
                      viewport.orbit().focused(viewport.eye().project(found.position()).z));
                }));
  }

  private void dropIfToolChanged() {
    if (drag == Drag.TOOL && !viewport.tool().equals(pressed)) {
      drag = Drag.NONE;
    }
  }

  private void press(KeyEvent event) {
    if (viewport.tool().key(event)) {
      event.consume();
      viewport.repaint();
    } else if (!event.isControlDown() && !event.isMetaDown() && !event.isAltDown()) {
      held.add(event.getKeyCode());
      if (FLIGHT.containsKey(event.getKeyCode()) && !flight.isRunning()) {
        lastFlown = System.nanoTime();
        flight.start();
      }
    }
  }

  private void fly() {
    long now = System.nanoTime();
    Vector3d way = new Vector3d();
    held.forEach(key -> way.add(FLIGHT.getOrDefault(key, new Vector3d())));
    if (held.stream().noneMatch(FLIGHT::containsKey)) {
      flight.stop();
    } else {
      viewport.move(
          viewport
              .orbit()
              .flown(
                  way.mul(
                      Math.min(0.1, (now - lastFlown) / 1e9)
                          * (held.contains(KeyEvent.VK_SHIFT) ? HASTE : 1))));
    }
    lastFlown = now;
  }

  private double share(double pixels) {
    return pixels / Math.max(1, Math.min(viewport.getWidth(), viewport.getHeight()));
  }
}
