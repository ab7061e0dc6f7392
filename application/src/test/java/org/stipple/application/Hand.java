package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.AWTException;
import java.awt.Component;
import java.awt.Point;
import java.awt.Robot;
import java.awt.event.InputEvent;
import java.util.Arrays;
import java.util.List;

/**
 * The real mouse and keyboard, aimed at places in the viewport's world as a person would aim by
 * eye.
 */
final class Hand {
  private final Robot robot = new Robot();
  private final Component viewport;

  Hand(Component viewport) throws AWTException {
    this.viewport = viewport;
    robot.setAutoWaitForIdle(true);
  }

  /**
   * Where the viewport shows a place, on the screen. The editor's classes are in a loader of their
   * own.
   */
  Point at(double... place) {
    robot.waitForIdle();
    try {
      Object eye = viewport.getClass().getMethod("eye").invoke(viewport);
      Class<?> vector = eye.getClass().getClassLoader().loadClass("org.joml.Vector3d");
      Object seen =
          eye.getClass()
              .getMethod("project", vector.getClassLoader().loadClass("org.joml.Vector3dc"))
              .invoke(eye, vector.getConstructor(double[].class).newInstance(place));
      Point pixel =
          new Point(
              (int) vector.getField("x").getDouble(seen),
              (int) vector.getField("y").getDouble(seen));
      assertThat(viewport.contains(pixel)).as("%s is in view", Arrays.toString(place)).isTrue();
      return on(viewport, pixel.x, pixel.y);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  static Point on(Component component, double x, double y) {
    return new Point(
        component.getLocationOnScreen().x + (int) x, component.getLocationOnScreen().y + (int) y);
  }

  void click(double... place) {
    drag(at(place));
  }

  /** With one point it is a click. */
  void drag(Point... path) {
    robot.mouseMove(path[0].x, path[0].y);
    robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
    Arrays.stream(path).forEach(point -> robot.mouseMove(point.x, point.y));
    robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
  }

  void scroll(Point at, int notches) {
    robot.mouseMove(at.x, at.y);
    for (int notch = 0; notch < Math.abs(notches); notch++) {
      robot.mouseWheel(Integer.signum(notches));
      robot.delay(50);
    }
  }

  void holding(List<Integer> keys, Runnable action) {
    keys.forEach(robot::keyPress);
    action.run();
    keys.reversed().forEach(robot::keyRelease);
  }

  /** With no wait in between, during which a busy machine would repeat the key. */
  void tap(List<Integer> keys) {
    robot.setAutoWaitForIdle(false);
    holding(keys, () -> {});
    robot.setAutoWaitForIdle(true);
    robot.waitForIdle();
  }

  void pause() {
    robot.delay(300);
    robot.waitForIdle();
  }
}
