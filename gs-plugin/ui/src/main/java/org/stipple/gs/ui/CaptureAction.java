package org.stipple.gs.ui;

import java.util.Optional;
import java.util.function.Function;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.bayes.PointClass;
import org.stipple.gs.capture.Capture;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;

/** An action on the selected capture, or else the newest. */
abstract class CaptureAction extends WorkspaceAction {
  private final boolean needsClasses;

  CaptureAction(String name, String purpose, boolean needsClasses) {
    super(name, purpose);
    this.needsClasses = needsClasses;
  }

  abstract void perform(Group group, Capture capture);

  @Override
  protected final Optional<String> obstacle(Workspace workspace) {
    Capture capture = target(workspace).flatMap(Capture::in).orElse(null);
    if (capture == null) {
      return Optional.of("First import a capture.");
    }
    if (capture.views().count() == 0 || capture.points().count() == 0) {
      return Optional.of(
          "The capture has no " + (capture.views().count() == 0 ? "photos." : "points."));
    }
    return needsClasses && !Classifier.isClassified(capture.points())
        ? Optional.of("First classify the points.")
        : Optional.empty();
  }

  @Override
  protected final void perform(Workspace workspace) {
    Group group = target(workspace).orElseThrow();
    perform(group, Capture.in(group).orElseThrow());
  }

  /** Works out new points in a job, and shows them by class as one undo step. */
  static void replacePoints(
      String name,
      Group group,
      Function<Progress, PointCloud> work,
      Function<PointCloud, String> outcome) {
    Job.start(
        name,
        work::apply,
        points -> {
          Item item =
              group
                  .first(PointCloud.class)
                  .orElseThrow()
                  .withLayer(points)
                  .withVisible(true)
                  .withPalette(PointClass.palette());
          Workspace.get().document().edit(name, scene -> scene.withItem(item));
          Workspace.get().select(item);
          Messages.status(outcome.apply(points));
        });
  }

  private static Optional<Group> target(Workspace workspace) {
    return workspace.groupsByFocus().filter(group -> Capture.in(group).isPresent()).findFirst();
  }
}
