package org.stipple.gs.commands;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Note;
import org.stipple.formats.project.Project;
import org.stipple.gs.bayes.Classes;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.training.Curves;
import org.stipple.gs.training.Fit;
import org.stipple.gs.training.Paused;
import org.stipple.gs.training.Run;
import org.stipple.gs.training.TrainingEvent;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.kernels.api.Device;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Progress;
import org.stipple.scene.Scene;
import org.stipple.scene.StippleException;
import org.stipple.scene.view.Orbit;

/**
 * What a fit on the command line trains, and the project in which it is saved.
 *
 * @param slot the scene's item that takes the splats
 */
record FitTask(
    Scene scene, @Nullable Orbit view, Item slot, TrainingSettings settings, int views, Work work) {
  /** The training itself. It need keep its state only if it is asked to. */
  interface Work {
    Fit run(boolean withState, Device device, Progress progress, Consumer<TrainingEvent> listener);
  }

  static FitTask of(Capture capture, TrainingSettings settings) {
    Item slot =
        Item.of("Splats", SplatLayer.empty())
            .withAttachment(new Classes(settings.bayes().tau(), null));
    Group group =
        capture
            .group()
            .map(item -> item.withVisible(item.layer() instanceof CameraLayer))
            .with(slot);
    return new FitTask(
        new Scene(List.of(group)),
        null,
        slot,
        settings,
        capture.views().count(),
        (withState, device, progress, listener) ->
            withState
                ? Fit.resumable(
                    capture,
                    capture.views().withList(List.of()),
                    settings,
                    device,
                    progress,
                    listener)
                : Fit.run(capture, settings, device, progress, listener));
  }

  /**
   * Goes on with a project's active run, or else its last, with the settings that are made of that
   * run's.
   */
  static FitTask resuming(Path file, Function<Run, TrainingSettings> wanted, Progress progress) {
    Project project = Project.read(file, progress);
    List<Item> items = project.scene().items().toList();
    Item slot =
        Stream.concat(
                items.stream()
                    .skip(project.active() < 0 ? items.size() : project.active())
                    .limit(1),
                items.reversed().stream())
            .filter(item -> Paused.of(item).isPresent())
            .findFirst()
            .orElseThrow(
                () ->
                    new StippleException(
                        file, "the project has no training run that this Stipple can go on with"));
    Paused from = Paused.of(slot).orElseThrow();
    TrainingSettings settings = wanted.apply(from.run());
    if (settings.steps() <= from.run().steps()) {
      throw new StippleException(
          file, "its run has had " + from.run().steps() + " steps; give --steps a greater total");
    }
    return new FitTask(
        project.scene(),
        project.view(),
        slot,
        settings,
        from.run().plan().views().count(),
        (_, device, training, listener) ->
            Fit.resume(from.splats(), from.run(), settings.steps(), device, training, listener));
  }

  Curves curves() {
    return slot.attachment(Curves.class).orElse(Curves.NONE);
  }

  List<Note> save(Paused state, Curves curves, Path target) {
    return new Project(
            scene.withItem(state.into(slot, curves)), view, scene.items().toList().indexOf(slot))
        .write(target, Progress.NONE);
  }
}
