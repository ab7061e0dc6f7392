package org.stipple.editor.tools;

import java.awt.event.MouseEvent;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.JComboBox;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.Workspace;
import org.stipple.scene.Edits;
import org.stipple.scene.Placed;
import org.stipple.scene.Similarity;
import org.stipple.scene.mesh.Dropping;
import org.stipple.scene.select.Eye;
import org.stipple.scene.select.Picker;
import org.stipple.scene.view.Setup;
import org.stipple.viewport.Tool;
import org.stipple.viewport.Viewport;

/**
 * A click stands the active mesh on the surface under the cursor: a mesh's, a cloud's or that of
 * splats.
 */
final class DropTool implements Tool {
  static final Needs NEEDS = Needs.MESH.and(Needs.MOVABLE);

  /** Fit to View makes its diagonal this share of the picture's shorter side. */
  private static final double FITTED = 0.4;

  private enum Stance {
    UPRIGHT("Upright"),
    SURFACE("Square to the surface"),
    KEPT("As it is turned");

    final String label;

    Stance(String label) {
      this.label = label;
    }
  }

  private final Workspace workspace = Workspace.get();
  private final JComboBox<Stance> stance =
      Widgets.choice(List.of(Stance.values()), one -> one.label);

  DropTool() {
    Bar bar = new Bar().lasting().say("Drop: click where the mesh is to stand.");
    stance.setFocusable(false);
    bar.add(stance);
    bar.button("Fit to View", () -> withMesh(this::fit))
        .setToolTipText(
            "Give it a size that suits the view, for a capture that has no true scale.");
    Tools.openWith(this, bar);
  }

  @Override
  public void click(MouseEvent event) {
    Quick.inTurn(() -> withMesh(placed -> drop(placed, event.getX() + 0.5, event.getY() + 0.5)));
  }

  private void withMesh(Consumer<Placed> work) {
    Needs.IDLE
        .and(NEEDS)
        .attempt(
            "Drop", () -> work.accept(workspace.scene().place(workspace.active().orElseThrow())));
  }

  private void drop(Placed placed, double u, double v) {
    Viewport viewport = Viewer.viewport();
    Eye eye = viewport.eye();
    Setup shown = viewport.setup(1);
    List<Placed> others =
        shown.layers().stream()
            .filter(other -> !workspace.scene().movesWith(other.item(), placed.item()))
            .toList();
    Stance how = stance.getItemAt(stance.getSelectedIndex());
    Quick.run(
        "Drop",
        () ->
            Picker.pick(others, eye, u, v, shown.pointSize())
                .map(
                    hit -> {
                      Vector3dc up =
                          how == Stance.UPRIGHT
                              ? shown.up()
                              : Picker.normal(others, eye, u, v, shown.pointSize())
                                  .orElse(new Vector3d(shown.up()));
                      return Dropping.onto(
                          placed,
                          how == Stance.KEPT
                              ? new Quaterniond()
                              : Dropping.standing(placed, up, eye.camera().pose().forward()),
                          up,
                          eye.unproject(u, v, hit.depth()));
                    }),
        found ->
            found.ifPresentOrElse(
                map -> {
                  workspace
                      .document()
                      .edit("Drop", scene -> Edits.moveGroup(scene, placed.item(), map));
                  Messages.status("Dropped it on the surface.");
                },
                () -> Messages.status("There is no surface there.")));
  }

  private void fit(Placed placed) {
    Eye eye = Viewer.viewport().eye();
    Vector3dc up = Viewer.viewport().orbit().up();
    Quick.edit(
        "Fit to View",
        scene -> {
          Vector3d foot = Dropping.foot(placed, up);
          double depth = eye.project(foot).z > eye.focus() / 10 ? eye.project(foot).z : eye.focus();
          double size = placed.toWorld().scale() * placed.layer().bounds().orElseThrow().diagonal();
          return size > 0
              ? Edits.moveGroup(
                  scene,
                  placed.item(),
                  Similarity.about(
                      foot,
                      FITTED
                          * Math.min(eye.camera().width(), eye.camera().height())
                          * eye.pixelSize(depth)
                          / size,
                      new Quaterniond()))
              : scene;
        },
        _ -> Messages.status("Resized it to suit the view."));
  }
}
