package org.stipple.gs.ui;

import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.swing.Action;
import javax.swing.SwingUtilities;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Dialogs;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.gs.bayes.Classes;
import org.stipple.gs.capture.View;
import org.stipple.gs.capture.Views;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.training.Backends;
import org.stipple.gs.training.Fit;
import org.stipple.gs.training.Run;
import org.stipple.scene.Item;
import org.stipple.scene.Placed;
import org.stipple.scene.Setting;

/** Starting, pausing and going on with training. */
public final class TrainActions {
  /** How much longer a run is to be. */
  public record Extension(
      @Setting(value = "Steps to add to the run.", min = 1, max = Extension.MOST) int moreSteps) {
    static final int MOST = 10_000_000;
  }

  private static final Needs TRAINED =
      Needs.item(
              item -> item.attachment(Run.class).isPresent(),
              "First choose splats that were trained here.")
          .and(Needs.ROWS);

  private TrainActions() {}

  @ActionID(category = "Splats", id = "org.stipple.train")
  @ActionRegistration(displayName = "Train", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats", position = 500),
    @ActionReference(path = "Toolbars/Work", position = 500),
    @ActionReference(path = "Shortcuts", name = "D-T")
  })
  public static Action train() {
    return WorkspaceAction.of(
        "&Train...",
        "Fit splats to the photos.",
        Album.NEEDED.and(
            Needs.that(
                workspace ->
                    !TrainDialog.clouds(workspace.scene(), Album.of(workspace).orElseThrow())
                        .isEmpty(),
                "The capture has no points.")),
        workspace -> {
          Album album = Album.of(workspace).orElseThrow();
          survey(
              survey -> TrainDialog.ask(album, survey).ifPresent(answer -> train(album, answer)));
        });
  }

  @ActionID(category = "Splats", id = "org.stipple.pause")
  @ActionRegistration(displayName = "Pause Training", lazy = false)
  @ActionReference(path = "Menu/Splats", position = 510)
  public static Action pause() {
    return new WorkspaceAction(
        "Pa&use",
        "Stop training so that the splats can be edited, and keep its state.",
        Needs.that(
            workspace -> workspace.job().filter(job -> job.name().equals(Stretch.NAME)).isPresent(),
            "No training is running."),
        workspace -> workspace.job().ifPresent(Job::cancel));
  }

  @ActionID(category = "Splats", id = "org.stipple.resume")
  @ActionRegistration(displayName = "Continue Training", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats", position = 520),
    @ActionReference(path = "Shortcuts", name = "D-R")
  })
  public static Action resume() {
    return WorkspaceAction.onItem(
        "Continue",
        "Go on training the active splats, as they now are.",
        TRAINED.and(
            Needs.item(item -> !run(item).isFinished(), "Their run is finished; extend it.")),
        item -> resume(item, run(item).plan().settings().steps()));
  }

  @ActionID(category = "Splats", id = "org.stipple.extend")
  @ActionRegistration(displayName = "Extend Training", lazy = false)
  @ActionReference(path = "Menu/Splats", position = 530)
  public static Action extend() {
    return WorkspaceAction.onItem(
        "E&xtend...",
        "Give the active splats' run more steps.",
        TRAINED,
        item -> {
          int planned = run(item).plan().settings().steps();
          Dialogs.ask(
                  "Extend",
                  Widgets.label(
                      String.format(
                          Locale.ROOT, "%,d of %,d steps are done.", run(item).steps(), planned)),
                  new Extension(Math.max(1, planned / 2)))
              .ifPresent(
                  more -> resume(item, Math.min(Extension.MOST, planned + more.moreSteps())));
        });
  }

  @ActionID(category = "Splats", id = "org.stipple.photos")
  @ActionRegistration(displayName = "Photos", lazy = false)
  @ActionReference(path = "Menu/Splats", position = 540, separatorAfter = 541)
  public static Action photos() {
    return WorkspaceAction.of(
        "&Photos...",
        "See how each photo came out, and choose which to train on.",
        Album.NEEDED,
        workspace -> PhotoTable.show(Album.of(workspace).orElseThrow()));
  }

  /** Starts from the active cloud, with no dialog: by the recipe and on the device last chosen. */
  static void trainAsBefore() {
    Album album = Album.of(Workspace.get()).orElseThrow();
    Item points = Subject.cloud(Workspace.get()).orElseThrow().item();
    survey(
        survey ->
            train(
                album,
                new TrainDialog.Answer(
                    TrainDialog.remembered(album.views().count()),
                    points,
                    TrainDialog.device(survey))));
  }

  private static Run run(Item item) {
    return item.attachment(Run.class).orElseThrow();
  }

  /** The driver may take a second to start. */
  private static void survey(Consumer<Backends.Survey> then) {
    Job.start(
        "Looking for a GPU",
        job -> {
          Backends.Survey found = Backends.survey(Backends.AUTO);
          if (job.isCancelled()) {
            throw new CancellationException();
          }
          return found;
        },
        found -> SwingUtilities.invokeLater(() -> then.accept(found)));
  }

  private static void train(Album album, TrainDialog.Answer answer) {
    Placed points = Workspace.get().scene().place(answer.points());
    Views off =
        album
            .views()
            .withList(
                album.views().list().stream()
                    .filter(view -> album.off().contains(view.name()))
                    .toList());
    Item slot =
        Item.of(SplatActions.newName(album.group()), points.layer())
            .withAttachment(
                new Classes(
                    answer.settings().bayes().tau(),
                    points.item().attachment(Classes.class).map(Classes::classifier).orElse(null)));
    new Stretch(
            slot,
            answer.settings().steps(),
            (scene, splats) ->
                SplatActions.adding(
                    scene.change(points.item(), old -> old.withVisible(false)),
                    album.group(),
                    splats))
        .start(
            (job, listener) ->
                Fit.resumable(
                    album.capture(points, answer.settings(), job).without(album.off()),
                    off,
                    answer.settings(),
                    answer.device(),
                    job,
                    listener));
  }

  /** Whether the photos that are switched on are not those that the run began with. */
  private static boolean switchesDiffer(Item item) {
    Set<String> trained =
        run(item).plan().views().list().stream().map(View::name).collect(Collectors.toSet());
    return Album.of(Workspace.get()).stream()
        .anyMatch(
            album ->
                album.views().list().stream()
                    .anyMatch(
                        view ->
                            trained.contains(view.name()) == album.off().contains(view.name())));
  }

  private static void resume(Item item, int steps) {
    if (switchesDiffer(item)
        && !Messages.confirm(
            "Continue Training",
            "A run keeps the photos that it began with. Those that were switched on or off since count only for a new Train.",
            "Continue")) {
      return;
    }
    survey(
        survey ->
            new Stretch(
                    item,
                    steps,
                    (scene, splats) -> scene.change(item, old -> splats.withVisible(old.visible())))
                .start(
                    (job, listener) ->
                        Fit.resume(
                            (SplatLayer) item.layer(),
                            run(item),
                            steps,
                            TrainDialog.device(survey),
                            job,
                            listener)));
  }
}
