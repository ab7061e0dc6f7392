package org.stipple.editor.actions;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import javax.swing.Action;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.scene.Placed;
import org.stipple.scene.Rows;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Orbit;

/** Where the camera is, and where it looks. */
public final class ViewActions {
  private ViewActions() {}

  @ActionID(category = "View", id = "org.stipple.frameAll")
  @ActionRegistration(displayName = "Frame All", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/View", position = 10),
    @ActionReference(path = "Shortcuts", name = "D-0")
  })
  public static Action frameAll() {
    return new WorkspaceAction(
        "&Frame All",
        "Move the camera so that the visible layers fill the viewport.",
        Needs.LAYER,
        workspace -> Viewer.frame(Framing.subject(workspace.shown().visible())));
  }

  @ActionID(category = "View", id = "org.stipple.frameSelection")
  @ActionRegistration(displayName = "Frame Selection", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/View", position = 12, separatorAfter = 13),
    @ActionReference(path = "Shortcuts", name = "F")
  })
  public static Action frameSelection() {
    return new WorkspaceAction(
        "Frame &Selection",
        "Move the camera so that the selection, or else the active layer, fills the viewport.",
        Needs.LAYER,
        workspace -> {
          Placed placed = workspace.scene().place(workspace.active().orElseThrow());
          Rows selected = placed.item().selected();
          Viewer.frame(
              selected.isEmpty()
                  ? Framing.subject(List.of(placed))
                  : placed.sample(selected, 4096));
        });
  }

  @ActionID(category = "View", id = "org.stipple.frontView")
  @ActionRegistration(displayName = "Front", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/View", position = 20),
    @ActionReference(path = "Shortcuts", name = "D-1")
  })
  public static Action frontView() {
    return standard("Front", orbit -> orbit.front());
  }

  @ActionID(category = "View", id = "org.stipple.backView")
  @ActionRegistration(displayName = "Back", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/View", position = 22),
    @ActionReference(path = "Shortcuts", name = "D-2")
  })
  public static Action backView() {
    return standard("Back", orbit -> orbit.front().negate());
  }

  @ActionID(category = "View", id = "org.stipple.leftView")
  @ActionRegistration(displayName = "Left", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/View", position = 24),
    @ActionReference(path = "Shortcuts", name = "D-3")
  })
  public static Action leftView() {
    return standard("Left", orbit -> orbit.front().cross(orbit.up()));
  }

  @ActionID(category = "View", id = "org.stipple.rightView")
  @ActionRegistration(displayName = "Right", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/View", position = 26),
    @ActionReference(path = "Shortcuts", name = "D-4")
  })
  public static Action rightView() {
    return standard("Right", orbit -> orbit.front().cross(orbit.up()).negate());
  }

  @ActionID(category = "View", id = "org.stipple.topView")
  @ActionRegistration(displayName = "Top", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/View", position = 28),
    @ActionReference(path = "Shortcuts", name = "D-5")
  })
  public static Action topView() {
    return standard("Top", orbit -> orbit.up().negate(new Vector3d()));
  }

  @ActionID(category = "View", id = "org.stipple.bottomView")
  @ActionRegistration(displayName = "Bottom", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/View", position = 30, separatorAfter = 31),
    @ActionReference(path = "Shortcuts", name = "D-6")
  })
  public static Action bottomView() {
    return standard("Bottom", orbit -> orbit.up());
  }

  @ActionID(category = "View", id = "org.stipple.orthographic")
  @ActionRegistration(displayName = "Orthographic", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/View", position = 40),
    @ActionReference(path = "Shortcuts", name = "D-7")
  })
  public static Action orthographic() {
    return new WorkspaceAction(
            "&Orthographic",
            "Draw without perspective.",
            Needs.NOTHING,
            workspace -> {
              Orbit orbit = Viewer.viewport().orbit();
              Viewer.viewport().setOrbit(orbit.withOrthographic(!orbit.orthographic()));
              workspace.changed();
            })
        .checked(() -> Viewer.viewport().orbit().orthographic());
  }

  @ActionID(category = "View", id = "org.stipple.nextUp")
  @ActionRegistration(displayName = "Next Up Axis", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/View", position = 42, separatorAfter = 43),
    @ActionReference(path = "Shortcuts", name = "D-8")
  })
  public static Action nextUp() {
    return new WorkspaceAction(
        "Next &Up Axis",
        "Stand the view on the next axis, for a scene that lies on its side or its head.",
        Needs.LAYER,
        ViewActions::nextUp);
  }

  private static Action standard(String name, Function<Orbit, Vector3dc> direction) {
    return new WorkspaceAction(
        name,
        "Look from the " + name.toLowerCase(Locale.ROOT) + ".",
        Needs.LAYER,
        _ ->
            Viewer.viewport()
                .setOrbit(
                    Viewer.viewport().orbit().looking(direction.apply(Viewer.viewport().orbit()))));
  }

  private static void nextUp(Workspace workspace) {
    List<String> names = List.of("+z", "+y", "-y", "-z", "+x", "-x");
    Function<String, Vector3d> axis =
        name -> new Vector3d().setComponent(name.charAt(1) - 'x', name.charAt(0) == '+' ? 1 : -1);
    Orbit orbit = Viewer.viewport().orbit();
    String next =
        names.get(
            (names.indexOf(
                        Collections.max(
                            names,
                            Comparator.comparingDouble(name -> axis.apply(name).dot(orbit.up()))))
                    + 1)
                % names.size());
    Orbit upright =
        Framing.standing(orbit, axis.apply(next), Framing.subject(workspace.shown().visible()));
    Viewer.viewport().setOrbit(upright.looking(upright.front().fma(-0.5, upright.up())));
    Messages.status("Up is now %s.", next);
  }
}
