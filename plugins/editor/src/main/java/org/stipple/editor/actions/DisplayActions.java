package org.stipple.editor.actions;

import java.util.function.Supplier;
import javax.swing.Action;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Options;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.scene.Settings;
import org.stipple.scene.mesh.MeshLayer;

/** How the viewport draws. */
public final class DisplayActions {
  private DisplayActions() {}

  @ActionID(category = "View", id = "org.stipple.grid")
  @ActionRegistration(displayName = "Grid", lazy = false)
  @ActionReference(path = "Menu/View", position = 50)
  public static Action grid() {
    return display("&Grid", "grid");
  }

  @ActionID(category = "View", id = "org.stipple.eyeDome")
  @ActionRegistration(displayName = "Eye-Dome Lighting", lazy = false)
  @ActionReference(path = "Menu/View", position = 52)
  public static Action eyeDome() {
    return display("&Eye-Dome Lighting", "eye dome lighting");
  }

  @ActionID(category = "View", id = "org.stipple.largerPoints")
  @ActionRegistration(displayName = "Larger Points", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/View", position = 54),
    @ActionReference(path = "Shortcuts", name = "EQUALS")
  })
  public static Action largerPoints() {
    return pointSize("&Larger Points", 1);
  }

  @ActionID(category = "View", id = "org.stipple.smallerPoints")
  @ActionRegistration(displayName = "Smaller Points", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/View", position = 56),
    @ActionReference(path = "Shortcuts", name = "MINUS")
  })
  public static Action smallerPoints() {
    return pointSize("S&maller Points", -1);
  }

  @ActionID(category = "View", id = "org.stipple.ownColours")
  @ActionRegistration(displayName = "Show Own Colours", lazy = false)
  @ActionReference(path = "Menu/View", position = 58, separatorAfter = 59)
  public static Action ownColours() {
    return WorkspaceAction.of(
        "Show Own &Colours",
        "Draw every layer in its own colours.",
        Needs.that(
            workspace -> workspace.scene().items().anyMatch(item -> item.colouring().isPresent()),
            "They are."),
        _ -> Quick.set("Show Own Colours", scene -> scene.map(item -> item.withColouring(null))));
  }

  @ActionID(category = "View", id = "org.stipple.light")
  @ActionRegistration(displayName = "Light", lazy = false)
  @ActionReference(path = "Menu/View", position = 46, separatorAfter = 47)
  public static Action light() {
    return WorkspaceAction.of(
        "L&ight...",
        "Set the sun and the ambient light, which fall on meshes.",
        Needs.that(
            workspace ->
                workspace.scene().items().anyMatch(item -> item.layer() instanceof MeshLayer),
            "First open a mesh."),
        LightBar::open);
  }

  private static Action display(String name, String setting) {
    Supplier<Settings.Field> field =
        () ->
            Settings.fields(Options.current()).stream()
                .filter(one -> one.name().equals(setting))
                .findFirst()
                .orElseThrow();
    return new WorkspaceAction(
            name,
            field.get().help(),
            Needs.NOTHING,
            _ ->
                Options.set(
                    Settings.with(Options.current(), setting, field.get().value().equals(false))))
        .checked(() -> field.get().value().equals(true));
  }

  private static Action pointSize(String name, int change) {
    return new WorkspaceAction(
        name,
        "Change the width of points by a pixel.",
        Needs.NOTHING,
        _ ->
            Options.set(
                Settings.with(
                    Options.current(),
                    "point size",
                    Math.clamp(Options.current().display().pointSize() + change, 1, 32))));
  }
}
