package org.stipple.gs.ui;

import java.util.Locale;
import javax.swing.Action;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Changes;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.editor.api.WorkspaceWindow;
import org.stipple.gs.bayes.Classes;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.bayes.Interpolation;
import org.stipple.gs.bayes.Priors;
import org.stipple.gs.bayes.Trim;
import org.stipple.scene.Item;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Rows;

/** BA-GS's steps before training. */
public final class BayesActions {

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
}
