package org.stipple.gs.ui;

import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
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
import org.stipple.gs.training.DeviceFailure;
import org.stipple.gs.training.Fit;
import org.stipple.gs.training.TrainingEvent;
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
    // The driver may take a second to start.
    Job.start(
        "Looking for a GPU",
        _ -> Backends.survey(Backends.AUTO),
        survey ->
            TrainDialog.ask(capture, photos.leftOut().size(), survey)
                .ifPresent(answer -> train(group, capture, photos, answer)));
  }

  private static void train(
      Group group, Capture capture, PhotoTable photos, TrainDialog.Answer answer) {
    Set<String> leftOut = photos.leftOut();
    long earlier =
        group.items().stream().filter(item -> item.layer() instanceof SplatLayer).count();
    Item slot = Item.of(earlier == 0 ? "Splats" : "Splats " + (earlier + 1), capture.points());
    Consumer<SplatLayer> keep =
        splats -> {
          Workspace.get().document().edit("Train", adding(group, slot.withLayer(splats)));
          Workspace.get().select(slot);
        };
    Job.<Runnable>start(
        "Train",
        job -> {
          Consumer<TrainingEvent> listener =
              event -> {
                if (event instanceof TrainingEvent.Stepped stepped) {
                  job.preview(
                      () -> {
                        TrainingEvent.Preview preview = stepped.preview().get();
                        return () -> adding(group, slot.withLayer(preview.splats()));
                      });
                }
              };
          Fit fit;
          try {
            fit =
                Fit.run(
                    capture.without(leftOut), answer.settings(), answer.device(), job, listener);
          } catch (DeviceFailure failure) {
            if (!goesOn(failure)) {
              return salvage(failure, keep);
            }
            fit = failure.goOn();
          }
          return finishing(fit, answer.settings().steps(), photos, keep);
        },
        Runnable::run);
  }

  private static Runnable finishing(
      Fit fit, int steps, PhotoTable photos, Consumer<SplatLayer> keep) {
    return () -> {
      keep.accept(fit.splats());
      Messages.status(
          String.format(
              Locale.ROOT,
              "%s %,d splats after %,d steps in %.0f s, on %s.",
              fit.steps() < steps ? "Stopped, and kept" : "Trained",
              fit.splats().count(),
              fit.steps(),
              fit.trainingSeconds(),
              Backends.label(fit.device())));
      Messages.warnings("Train", fit.warnings());
      photos.setFits(fit.photos());
      // A stopped run's photos have not had their chance.
      if (fit.steps() == steps && !photos.warnings().isEmpty()) {
        PhotosAction.show(photos);
      }
    };
  }

  private static boolean goesOn(DeviceFailure failure) {
    String choice =
        failure.goodSteps() == 0
            ? "The CPU can train instead, more slowly."
            : String.format(
                Locale.ROOT,
                "The CPU can go on from step %,d, more slowly. Cancel keeps the splats of that step.",
                failure.goodSteps());
    return Messages.confirm(
        "The GPU failed", failure.getMessage() + "\n\n" + choice, "Go On on the CPU");
  }

  private static Runnable salvage(DeviceFailure failure, Consumer<SplatLayer> keep) {
    if (failure.goodSteps() == 0) {
      return () -> Messages.status("Train failed. Nothing has changed.");
    }
    SplatLayer splats = failure.goodSplats();
    return () -> {
      keep.accept(splats);
      Messages.status(
          String.format(
              Locale.ROOT,
              "Train failed. The %,d splats of step %,d were kept.",
              splats.count(),
              failure.goodSteps()));
    };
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
