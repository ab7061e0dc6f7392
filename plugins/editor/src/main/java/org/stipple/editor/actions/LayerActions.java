package org.stipple.editor.actions;

import java.util.List;
import javax.swing.Action;
import org.joml.Vector3d;
import org.openide.DialogDisplayer;
import org.openide.NotifyDescriptor;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.scene.Edits;
import org.stipple.scene.Item;
import org.stipple.scene.Scene;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Orbit;

/** Whole layers. */
public final class LayerActions {
  private LayerActions() {}

  @ActionID(category = "Layer", id = "org.stipple.rename")
  @ActionRegistration(displayName = "Rename Layer", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Layer", position = 10),
    @ActionReference(path = "Stipple/Layer", position = 10),
    @ActionReference(path = "Shortcuts", name = "F2")
  })
  public static Action rename() {
    return WorkspaceAction.onItem(
        "&Rename...",
        "Give the active layer another name.",
        Needs.NOTHING,
        item -> {
          NotifyDescriptor.InputLine name = new NotifyDescriptor.InputLine("Name", "Rename");
          name.setInputText(item.name());
          if (NotifyDescriptor.OK_OPTION.equals(DialogDisplayer.getDefault().notify(name))
              && !name.getInputText().isBlank()) {
            Quick.set("Rename", scene -> Edits.rename(scene, item, name.getInputText()));
          }
        });
  }

  @ActionID(category = "Layer", id = "org.stipple.duplicate")
  @ActionRegistration(displayName = "Duplicate Layer", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Layer", position = 20),
    @ActionReference(path = "Stipple/Layer", position = 20),
    @ActionReference(path = "Shortcuts", name = "D-D")
  })
  public static Action duplicate() {
    return WorkspaceAction.onItem(
        "&Duplicate",
        "Add a copy of the active layer.",
        Needs.CONTENT,
        item ->
            Quick.edit(
                "Duplicate",
                scene -> Edits.duplicate(scene, item),
                scene -> Workspace.get().choose(scene.groups().getLast().items())));
  }

  @ActionID(category = "Layer", id = "org.stipple.merge")
  @ActionRegistration(displayName = "Merge Layers", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Layer", position = 30),
    @ActionReference(path = "Stipple/Layer", position = 30),
    @ActionReference(path = "Shortcuts", name = "D-M")
  })
  public static Action merge() {
    Needs alike =
        Needs.that(
                workspace -> workspace.chosen().size() > 1,
                "First choose several layers, with Ctrl.")
            .and(Needs.CONTENT)
            .and(
                Needs.that(
                    workspace ->
                        workspace.chosen().stream()
                                .map(item -> item.layer().kind())
                                .distinct()
                                .count()
                            == 1,
                    "They are of different kinds."));
    return WorkspaceAction.of(
        "&Merge",
        "Join the chosen layers into the first of them.",
        alike.and(noneLocked()),
        workspace -> {
          List<Item> items = workspace.chosen();
          Quick.edit(
              "Merge",
              scene -> Edits.merge(scene, items),
              _ -> Messages.status("Merged %d layers.", items.size()));
        });
  }

  @ActionID(category = "Layer", id = "org.stipple.deleteLayer")
  @ActionRegistration(displayName = "Delete Layer", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Layer", position = 40),
    @ActionReference(path = "Stipple/Layer", position = 40, separatorAfter = 41)
  })
  public static Action deleteLayer() {
    return WorkspaceAction.of(
        "De&lete Layer",
        "Take the chosen layers out of the scene.",
        Needs.LAYER.and(noneLocked()),
        workspace -> {
          List<Item> items = workspace.chosen();
          Quick.set(
              "Delete Layer",
              scene -> items.stream().reduce(scene, Scene::without, (_, last) -> last));
        });
  }

  @ActionID(category = "Layer", id = "org.stipple.verticesToPoints")
  @ActionRegistration(displayName = "Vertices to Points", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Layer", position = 35),
    @ActionReference(path = "Stipple/Layer", position = 35)
  })
  public static Action verticesToPoints() {
    return WorkspaceAction.onItem(
        "&Vertices to Points",
        "Add a mesh's vertices as a cloud, with their columns.",
        Needs.MESH,
        item ->
            Quick.edit(
                "Vertices to Points",
                scene ->
                    Edits.add(
                        scene,
                        item,
                        Item.of(item.name() + " points", ((MeshLayer) item.layer()).vertices())),
                scene -> Workspace.get().choose(scene.groups().getLast().items())));
  }

  @ActionID(category = "Layer", id = "org.stipple.upsideDown")
  @ActionRegistration(displayName = "Turn Upside Down", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Layer", position = 37),
    @ActionReference(path = "Stipple/Layer", position = 37)
  })
  public static Action upsideDown() {
    return WorkspaceAction.onItem(
        "Turn &Upside Down",
        "Give the active layer a half turn about its file's origin, for a file that opened on its head.",
        Needs.CONTENT.and(noneLocked()),
        item -> {
          Orbit view = Viewer.viewport().orbit();
          Quick.edit(
              "Turn Upside Down",
              scene -> Edits.upsideDown(scene, item, view.up()),
              scene -> {
                List<Vector3d> subject = Framing.subject(scene.visible());
                Viewer.viewport()
                    .setOrbit(Framing.around(Framing.standing(view, view.up(), subject), subject));
              });
        });
  }

  private static Needs noneLocked() {
    return Needs.that(
        workspace -> workspace.chosen().stream().noneMatch(Item::locked), "A layer is locked.");
  }
}
