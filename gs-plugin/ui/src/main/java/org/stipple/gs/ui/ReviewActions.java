package org.stipple.gs.ui;

import javax.swing.Action;
import org.jspecify.annotations.Nullable;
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
import org.stipple.editor.api.WorkspaceWindow;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.bayes.Doubts;
import org.stipple.gs.bayes.Overrule;
import org.stipple.gs.bayes.PointClass;
import org.stipple.scene.Item;
import org.stipple.scene.Rows;

/** The user's say in the classes: stepping through the doubtful points, and overruling. */
public final class ReviewActions {
  /** Where stepping through the doubts has got to, and in which item. */
  private static long doubt = Doubts.START;

  private static long doubtedItem;

  private ReviewActions() {}

  @ActionID(category = "Splats", id = "org.stipple.nextDoubt")
  @ActionRegistration(displayName = "Next Least Certain", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats", position = 220),
    @ActionReference(path = "Shortcuts", name = "N")
  })
  public static Action nextDoubt() {
    return WorkspaceAction.of(
        "&Next Least Certain",
        "Select and centre the point whose class is the next in doubt.",
        Subject.CLASSES,
        workspace -> step(workspace, true));
  }

  @ActionID(category = "Splats", id = "org.stipple.previousDoubt")
  @ActionRegistration(displayName = "Previous Least Certain", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats", position = 230),
    @ActionReference(path = "Shortcuts", name = "S-N")
  })
  public static Action previousDoubt() {
    return WorkspaceAction.of(
        "Pre&vious Least Certain",
        "Go back to the one before.",
        Subject.CLASSES,
        workspace -> step(workspace, false));
  }

  @ActionID(category = "Splats", id = "org.stipple.overruleA")
  @ActionRegistration(displayName = "Overrule: Class A", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats/Overrule", position = 10),
    @ActionReference(path = "Shortcuts", name = "1")
  })
  public static Action overruleA() {
    return overrule(PointClass.A);
  }

  @ActionID(category = "Splats", id = "org.stipple.overruleB")
  @ActionRegistration(displayName = "Overrule: Class B", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats/Overrule", position = 20),
    @ActionReference(path = "Shortcuts", name = "2")
  })
  public static Action overruleB() {
    return overrule(PointClass.B);
  }

  @ActionID(category = "Splats", id = "org.stipple.overruleC")
  @ActionRegistration(displayName = "Overrule: Class C", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats/Overrule", position = 30),
    @ActionReference(path = "Shortcuts", name = "3")
  })
  public static Action overruleC() {
    return overrule(PointClass.C);
  }

  @ActionID(category = "Splats", id = "org.stipple.overruleD")
  @ActionRegistration(displayName = "Overrule: Class D", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats/Overrule", position = 40),
    @ActionReference(path = "Shortcuts", name = "4")
  })
  public static Action overruleD() {
    return overrule(PointClass.D);
  }

  @ActionID(category = "Splats", id = "org.stipple.overruleNone")
  @ActionRegistration(displayName = "Overrule: Let the Mixture Decide", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats/Overrule", position = 50),
    @ActionReference(path = "Shortcuts", name = "0")
  })
  public static Action overruleNone() {
    return overrule(null);
  }

  static WorkspaceAction overrule(@Nullable PointClass kind) {
    return WorkspaceAction.onItem(
        kind == null ? "Let the Mixture Decide" : kind.label(),
        kind == null
            ? "Take back what you said of the selection's class."
            : "Put the selection in class " + kind.label() + ", whatever the mixture says.",
        Needs.SELECTION.and(Needs.item(Subject::hasClasses, "First classify the points.")),
        item ->
            Quick.edit(
                "Overrule",
                scene ->
                    scene.withItem(
                        item.withLayer(
                            item.points()
                                .withTable(
                                    Overrule.set(item.points().table(), item.selected(), kind)))),
                _ ->
                    Messages.status(
                        "Overruled %,d: %s.",
                        item.selected().count(),
                        kind == null ? "the mixture decides again" : "class " + kind.label())));
  }

  private static void step(Workspace workspace, boolean forward) {
    Item item = Subject.classified(workspace).orElseThrow().item();
    long from =
        item.id() == doubtedItem && item.selected().equals(Rows.of(Math.max(0, Doubts.row(doubt))))
            ? doubt
            : Doubts.START;
    Quick.run(
        "Next Least Certain",
        () -> Doubts.step(item, from, forward),
        place ->
            place.ifPresentOrElse(
                found -> {
                  doubt = found;
                  doubtedItem = item.id();
                  workspace.activate(item);
                  workspace
                      .document()
                      .edit(
                          "Select",
                          scene ->
                              scene.change(
                                  item, old -> old.withSelected(Rows.of(Doubts.row(found)))));
                  Viewer.viewport()
                      .setOrbit(
                          Viewer.viewport()
                              .orbit()
                              .facing(workspace.scene().place(item).position(Doubts.row(found))));
                  WorkspaceWindow.reveal(InspectorWindow.class);
                  Messages.status(
                      "Selected a point with a posterior of %.2f.",
                      item.points().table().column(Classifier.POSTERIOR).get(Doubts.row(found)));
                },
                () ->
                    Messages.status(
                        forward ? "There is no more to step to." : "None is less certain.")));
  }
}
