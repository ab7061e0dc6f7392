package org.stipple.gs.ui;

import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Workspace;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.training.Backends;
import org.stipple.gs.training.Fit;
import org.stipple.gs.training.TrainingEvent;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Scene;

/**
 * Splats, Train. The splats appear as they are fitted, and a run, finished or stopped, is one undo
 * step.
 */
@ActionID(category = "Splats", id = "org.stipple.gs.ui.TrainAction")
@ActionRegistration(displayName = "Train", lazy = false)
@ActionReferences({
  @ActionReference(path = "Menu/Splats", position = 500, separatorBefore = 450),
  @ActionReference(path = "Toolbars/Work", position = 500),
  @ActionReference(path = "Shortcuts", name = "D-T")
})
public final class TrainAction extends CaptureAction {
  public TrainAction() {
    super("&Train...", "Fit splats to the photos.", false);
  }

  @Override
  void perform(Group group, Capture capture) {
    PhotoTable photos = PhotoTable.of(group, capture);
    TrainDialog.ask(capture, photos.leftOut().size())
        .ifPresent(settings -> train(group, capture, photos, settings));
  }

  private static void train(
      Group group, Capture capture, PhotoTable photos, TrainingSettings settings) {
    Set<String> leftOut = photos.leftOut();
    long earlier =
        group.items().stream().filter(item -> item.layer() instanceof SplatLayer).count();
    Item slot = Item.of(earlier == 0 ? "Splats" : "Splats " + (earlier + 1), capture.points());
    Job.start(
        "Train",
        job ->
            Fit.run(
                capture.without(leftOut),
                settings,
                Backends.named(Backends.AUTO),
                job,
                event -> {
                  if (event instanceof TrainingEvent.Stepped stepped) {
                    job.preview(() -> adding(group, slot.withLayer(stepped.preview().get())));
                  }
                }),
        fit -> {
          Workspace.get().document().edit("Train", adding(group, slot.withLayer(fit.splats())));
          Workspace.get().select(slot);
          Messages.status(
              String.format(
                  Locale.ROOT,
                  "%s %,d splats after %,d steps in %.0f s.",
                  fit.steps() < settings.steps() ? "Stopped, and kept" : "Trained",
                  fit.splats().count(),
                  fit.steps(),
                  fit.trainingSeconds()));
          photos.setFits(fit.photos());
          // A stopped run's photos have not had their chance.
          if (fit.steps() == settings.steps() && !photos.warnings().isEmpty()) {
            PhotosAction.show(photos);
          }
        });
  }

  /** The capture's points and earlier splats are hidden, as they would cover the new ones. */
  private static UnaryOperator<Scene> adding(Group group, Item splats) {
    return scene ->
        scene.with(
            scene
                .group(group.id())
                .orElse(group)
                .map(item -> item.layer() instanceof PointLayer ? item.withVisible(false) : item)
                .with(splats));
  }
}
