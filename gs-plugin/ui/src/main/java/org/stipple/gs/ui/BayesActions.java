package org.stipple.gs.ui;

import java.util.Locale;
import javax.swing.Action;
import org.jspecify.annotations.Nullable;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Changes;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.editor.api.WorkspaceWindow;
import org.stipple.gs.bayes.Classes;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.bayes.Doubts;
import org.stipple.gs.bayes.Interpolation;
import org.stipple.gs.bayes.Overrule;
import org.stipple.gs.bayes.PointClass;
import org.stipple.gs.bayes.Priors;
import org.stipple.gs.bayes.Trim;
import org.stipple.scene.Item;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Rows;

/** BA-GS's steps before training, and the user's say in them. */
public final class BayesActions {
  /** Where stepping through the doubts has got to, and in which item. */
  private static long doubt = Doubts.START;

  private static long doubtedItem;

  private BayesActions() {}

  @ActionID(category = "Splats", id = "org.stipple.classify")
  @ActionRegistration(displayName = "Classify", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats", position = 200),
    @ActionReference(path = "Toolbars/Work", position = 200),
    @ActionReference(path = "Shortcuts", name = "D-K")
  })
  public static Action classify() {
    return WorkspaceAction.of(
        "&Classify",
        "Sort the points into reliable detail, flat surface, sparse edges and outliers.",
        Subject.CLOUD,
        workspace -> classify(Subject.cloud(workspace).orElseThrow(), () -> {}));
  }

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

  @ActionID(category = "Splats", id = "org.stipple.trim")
  @ActionRegistration(displayName = "Trim", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats", position = 300),
    @ActionReference(path = "Toolbars/Work", position = 300)
  })
  public static Action trim() {
    return WorkspaceAction.of(
        "T&rim",
        "Show the outliers that would go, of the selection or else of all.",
        Subject.CLASSES,
        workspace -> trim(Subject.classified(workspace).orElseThrow()));
  }

  @ActionID(category = "Splats", id = "org.stipple.interpolate")
  @ActionRegistration(displayName = "Interpolate", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats", position = 400, separatorAfter = 401),
    @ActionReference(path = "Toolbars/Work", position = 400)
  })
  public static Action interpolate() {
    return WorkspaceAction.of(
        "Interpo&late",
        "Show the points that would be added along sparse edges, of the selection or else of all.",
        Subject.CLOUD.and(
            Needs.that(
                workspace -> Subject.hasClasses(Subject.cloud(workspace).orElseThrow().item()),
                "First classify the points.")),
        workspace -> interpolate(Subject.cloud(workspace).orElseThrow()));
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

  static void classify(Subject subject, Runnable then) {
    Job.start(
        "Classify",
        job -> {
          PointCloud points = Classifier.classify(subject.capture(), subject.settings(), job);
          Classes classes = new Classes(subject.tau(), Classifier.fit(Priors.of(points.table())));
          return subject
              .item()
              .withLayer(points)
              .withAttachment(classes)
              .withColouring(classes.colouring());
        },
        item -> {
          Workspace.get()
              .document()
              .edit("Classify", scene -> scene.withItem(item.withVisible(true)));
          Workspace.get().activate(item);
          WorkspaceWindow.reveal(InspectorWindow.class);
          WorkspaceWindow.reveal(ClassesWindow.class);
          Messages.status("Classified %,d points.", item.layer().count());
          then.run();
        });
  }

  private static void trim(Subject subject) {
    Item item = subject.item();
    Job.start(
        "Trim",
        job ->
            Trim.outliers(subject.capture(), subject.tau(), job)
                .and(
                    item.isNarrowed()
                        ? item.selected()
                        : Rows.NONE.complement(item.layer().count())),
        rows -> Changes.proposeDropping("Trim", "Trimmed", item, rows));
  }

  private static void interpolate(Subject subject) {
    Item item = subject.item();
    Job.start(
        "Interpolate",
        job ->
            item.withLayer(
                Interpolation.apply(
                    subject.capture(),
                    subject.settings(),
                    row -> !item.isNarrowed() || item.selected().has(row),
                    job)),
        denser -> {
          Rows added =
              Rows.NONE.complement(item.layer().count()).complement(denser.layer().count());
          if (added.isEmpty()) {
            Messages.status("Interpolate found nothing to add.");
            return;
          }
          Messages.status("Interpolate would add %,d points.", added.count());
          Bar.propose(
              "Interpolate",
              String.format(
                  Locale.ROOT, "%,d points will be added. They are shown in pink.", added.count()),
              scene -> scene.withItem(denser.withSelected(added).withVisible(true)),
              () -> {
                Changes.replace("Interpolate", denser);
                Messages.status("Added %,d points along sparse edges.", added.count());
              });
        });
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
