package org.stipple.editor.actions;

import java.util.Locale;
import java.util.function.UnaryOperator;
import javax.swing.Action;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Changes;
import org.stipple.editor.api.Dialogs;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.scene.Edits;
import org.stipple.scene.Item;
import org.stipple.scene.Placed;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Scene;
import org.stipple.scene.geometry.Icp;
import org.stipple.scene.geometry.Normals;
import org.stipple.scene.geometry.Outliers;
import org.stipple.scene.geometry.Subsample;

/**
 * Everyday work on points. Each acts on the selection, or without one on all that is not hidden.
 */
public final class CloudActions {
  private CloudActions() {}

  @ActionID(category = "Points", id = "org.stipple.subsample")
  @ActionRegistration(displayName = "Subsample", lazy = false)
  @ActionReference(path = "Menu/Points", position = 10)
  public static Action subsample() {
    return WorkspaceAction.onItem(
        "&Subsample...",
        "Thin the points, by spacing or to a share.",
        Needs.ROWS,
        CloudActions::subsample);
  }

  @ActionID(category = "Points", id = "org.stipple.outliers")
  @ActionRegistration(displayName = "Remove Outliers", lazy = false)
  @ActionReference(path = "Menu/Points", position = 20)
  public static Action outliers() {
    return WorkspaceAction.onItem(
        "Remove &Outliers...",
        "Find the points whose neighbours are unusually far away.",
        Needs.ROWS,
        CloudActions::outliers);
  }

  @ActionID(category = "Points", id = "org.stipple.normals")
  @ActionRegistration(displayName = "Compute Normals", lazy = false)
  @ActionReference(path = "Menu/Points", position = 30, separatorAfter = 31)
  public static Action normals() {
    return WorkspaceAction.onItem(
        "Compute &Normals...",
        "Give each point the normal of the surface around it.",
        Needs.ROWS,
        CloudActions::normals);
  }

  @ActionID(category = "Points", id = "org.stipple.icp")
  @ActionRegistration(displayName = "Align by ICP", lazy = false)
  @ActionReference(path = "Menu/Points", position = 70)
  public static Action icp() {
    return WorkspaceAction.onItem(
        "Align by &ICP...",
        "Move the active layer onto another that it roughly matches.",
        Needs.ALIGNABLE,
        CloudActions::icp);
  }

  private static JLabel scope(Item item) {
    return Widgets.label(
        String.format(
            Locale.ROOT,
            "This acts on %s%s.",
            item.isNarrowed() ? "the selected " : "",
            item.layer().counted(item.scope().count())));
  }

  private static void subsample(Item item) {
    double scale = Workspace.get().scene().groupOf(item).transform().scale();
    Dialogs.askAgain("Subsample", scope(item), Subsample.class, new Subsample(0, 0.5))
        .ifPresent(
            settings ->
                Job.start(
                    "Subsample",
                    job ->
                        item.withLayer(
                            item.points()
                                .only(
                                    new Subsample(settings.spacing() / scale, settings.share())
                                        .keep(item.points(), item.scope(), job)
                                        .plus(item.scope().complement(item.layer().count())))),
                    thinned -> {
                      Changes.replace("Subsample", thinned);
                      Messages.status(
                          "Kept %,d of %,d %s.",
                          thinned.layer().count(), item.layer().count(), item.layer().kind());
                    }));
  }

  private static void outliers(Item item) {
    Dialogs.askAgain("Remove Outliers", scope(item), Outliers.class, Outliers.DEFAULT)
        .ifPresent(
            settings ->
                Job.start(
                    "Remove Outliers",
                    job -> settings.find(item.points(), job).and(item.scope()),
                    rows -> Changes.proposeDropping("Remove Outliers", "Removed", item, rows)));
  }

  private static void normals(Item item) {
    Dialogs.askAgain("Compute Normals", scope(item), Normals.class, Normals.DEFAULT)
        .ifPresent(
            settings ->
                Job.start(
                    "Compute Normals",
                    job ->
                        item.withLayer(
                            item.points().changed(item.scope(), rows -> settings.apply(rows, job))),
                    result -> {
                      Changes.replace("Compute Normals", result);
                      Messages.status(
                          "Gave %,d %s normals, in the columns nx, ny and nz.",
                          item.scope().count(), item.layer().kind());
                    }));
  }

  private static void icp(Item item) {
    Scene scene = Workspace.get().scene();
    JComboBox<Item> fixed =
        Widgets.choice(
            scene
                .items()
                .filter(
                    other -> other.layer() instanceof PointLayer && !scene.movesWith(item, other))
                .toList(),
            scene::fullName);
    Dialogs.askAgain(
            "Align by ICP",
            Widgets.labelled("Move the active layer onto", fixed),
            Icp.class,
            Icp.DEFAULT)
        .ifPresent(
            settings -> {
              Placed target = scene.place(fixed.getItemAt(fixed.getSelectedIndex()));
              Job.start(
                  "Align",
                  job -> settings.align(scene.place(item), target, job),
                  found -> {
                    UnaryOperator<Scene> move = now -> Edits.moveGroup(now, item, found.map());
                    Bar.propose(
                        "ICP", Changes.describe(found), move, () -> Changes.align(item, found));
                  });
            });
  }
}
