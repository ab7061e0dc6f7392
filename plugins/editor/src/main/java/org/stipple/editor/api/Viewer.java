package org.stipple.editor.api;

import java.util.List;
import java.util.function.Supplier;
import org.joml.Vector3d;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Orbit;
import org.stipple.viewport.Tool;
import org.stipple.viewport.Viewport;

/** The editor's one viewport, and the tool in hand. For the Swing thread. */
public final class Viewer {
  private static final Viewport VIEWPORT = new Viewport();
  private static String toolName = "";
  private static String hint = "";

  private Viewer() {}

  public static Viewport viewport() {
    return VIEWPORT;
  }

  public static String toolName() {
    return toolName;
  }

  public static String hint() {
    return hint;
  }

  public static void take(String name, String toolHint, Supplier<Tool> tool) {
    toolName = name;
    hint = toolHint;
    VIEWPORT.setTool(tool.get());
    VIEWPORT.requestFocusInWindow();
    Workspace.get().changed();
  }

  /** Moves the camera so that these places fill the view. */
  public static void frame(List<Vector3d> places) {
    VIEWPORT.setOrbit(Framing.around(VIEWPORT.orbit(), places));
  }

  /** Whether the camera is at these places, and not so far off that they are a speck. */
  public static boolean isAt(List<Vector3d> places) {
    Orbit now = VIEWPORT.orbit();
    Orbit framed = Framing.around(now, places);
    return now.target().distance(framed.target()) < 2 * framed.distance()
        && now.distance() < 20 * framed.distance();
  }
}
