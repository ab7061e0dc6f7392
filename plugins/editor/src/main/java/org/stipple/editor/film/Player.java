package org.stipple.editor.film;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Area;
import java.awt.geom.Rectangle2D;
import java.util.stream.IntStream;
import javax.swing.Timer;
import org.jspecify.annotations.Nullable;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Workspace;
import org.stipple.scene.Camera;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.CameraPath;
import org.stipple.scene.view.Keyframe;
import org.stipple.scene.view.Orbit;
import org.stipple.viewport.Overlay;
import org.stipple.viewport.Sketch;
import org.stipple.viewport.Viewport;

/**
 * The playhead: it puts the viewport's camera on the path, and draws the path and the film's frame.
 * For the Swing thread.
 */
final class Player implements Overlay {
  private static final int SEGMENTS = 200;
  private static final Color SHADE = new Color(0xa0000000, true);

  private final Viewport viewport = Viewer.viewport();
  private final Timer clock = new Timer(16, _ -> tick());
  private final Runnable moved;
  private double seconds;
  private long lastTick;

  /** The camera that it last gave the viewport. */
  private @Nullable Camera posed;

  Player(Runnable moved) {
    this.moved = moved;
  }

  double seconds() {
    return seconds;
  }

  boolean isPlaying() {
    return clock.isRunning();
  }

  void toggle() {
    if (isPlaying()) {
      stop();
    } else {
      seek(seconds >= path().seconds() ? 0 : seconds);
      lastTick = System.nanoTime();
      clock.start();
    }
    Workspace.get().changed();
  }

  void stop() {
    clock.stop();
  }

  /** Moves the playhead, and leaves the camera. */
  void mark(double next) {
    seconds = next;
    moved.run();
  }

  void seek(double next) {
    mark(next);
    if (!path().keys().isEmpty()) {
      Eye eye =
          path()
              .at(Math.min(next, path().seconds()))
              .eye(Exports.film().width(), Exports.film().height());
      Orbit through = viewport.orbit().through(eye.camera(), eye.focus());
      viewport.move(eye.orthographic() ? through.withOrthographic(true) : through);
      posed = viewport.eye().camera();
    }
  }

  /** The view as a keyframe, for a film of the shape last used. */
  Keyframe keyframe(double at) {
    return Keyframe.of(at, viewport.orbit().eye(Exports.film().width(), Exports.film().height()));
  }

  @Override
  public void paint(Graphics2D graphics, Eye eye) {
    CameraPath path = path();
    if (eye.camera().equals(posed) && !eye.orthographic()) {
      double scale =
          Math.min(
              (double) eye.camera().width() / Exports.film().width(),
              (double) eye.camera().height() / Exports.film().height());
      Area outside = new Area(new Rectangle(eye.camera().width(), eye.camera().height()));
      outside.subtract(
          new Area(
              new Rectangle2D.Double(
                  (eye.camera().width() - scale * Exports.film().width()) / 2,
                  (eye.camera().height() - scale * Exports.film().height()) / 2,
                  scale * Exports.film().width(),
                  scale * Exports.film().height())));
      graphics.setColor(SHADE);
      graphics.fill(outside);
    } else if (!path.keys().isEmpty() && !isPlaying()) {
      Sketch sketch = new Sketch(graphics, eye);
      sketch.lines(
          IntStream.rangeClosed(0, SEGMENTS)
              .mapToObj(k -> path.at(path.seconds() * k / SEGMENTS).pose().centre())
              .toList(),
          Sketch.ACCENT);
      path.keys().forEach(key -> sketch.dot(key.pose().centre(), 3, Sketch.ACCENT));
    }
  }

  private static CameraPath path() {
    return Workspace.get().scene().path();
  }

  /**
   * It keeps time, and leaves out the frames for which a slow viewport has none. Moving the camera
   * stops it.
   */
  private void tick() {
    long now = System.nanoTime();
    double next = seconds + (now - lastTick) / 1e9;
    lastTick = now;
    boolean taken =
        posed == null
            || viewport.eye().camera().pose().centre().distance(posed.pose().centre())
                > 1e-9 * viewport.orbit().distance();
    if (!taken && path().seconds() > 0) {
      seek(path().loops() ? next % path().seconds() : Math.min(next, path().seconds()));
    }
    if (taken || seconds >= path().seconds()) {
      toggle();
    }
  }
}
