package org.stipple.gs.ui;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Recovery;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceWindow;
import org.stipple.gs.training.Curves;
import org.stipple.gs.training.DeviceFailure;
import org.stipple.gs.training.Fit;
import org.stipple.gs.training.Paused;
import org.stipple.gs.training.PhotoFit;
import org.stipple.gs.training.Run;
import org.stipple.gs.training.TrainingEvent;
import org.stipple.scene.Item;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.Scene;

/**
 * One stretch of training, from a start or a pause to the next pause or the end. It shows its
 * splats as it goes, and is one undo step.
 */
final class Stretch {
  static final String NAME = "Train";

  /** The training itself. */
  interface Work {
    Fit run(Progress progress, Consumer<TrainingEvent> listener);
  }

  /** How far the stretch that is running has got. */
  record Live(Curves curves, int step, int steps, OptionalDouble secondsLeft) {}

  private record Moment(int step, long nanos) {}

  /** The time left follows the speed of this many of the last reports. */
  private static final int RECENT = 10;

  private static volatile @Nullable Live live;

  private final Item item;
  private final int steps;
  private final BiFunction<Scene, Item, Scene> placing;
  private final Deque<Moment> recent = new ArrayDeque<>();
  private Curves curves;

  /** The item is what the splats go into, and {@code placing} puts that in a scene. */
  Stretch(Item item, int steps, BiFunction<Scene, Item, Scene> placing) {
    this.item = item;
    this.steps = steps;
    this.placing = placing;
    curves = item.attachment(Curves.class).orElse(Curves.NONE);
  }

  static Optional<Live> live() {
    return Optional.ofNullable(live);
  }

  void start(Work work) {
    live =
        new Live(
            curves,
            item.attachment(Run.class).map(Run::steps).orElse(0),
            steps,
            OptionalDouble.empty());
    WorkspaceWindow.reveal(TrainingWindow.class);
    Job.start(
        NAME,
        job -> {
          try {
            return ending(work.run(job, event -> hear(event, job)), false);
          } catch (DeviceFailure failure) {
            return goesOn(failure)
                ? ending(failure.goOn(), false)
                : failure.goodSteps() > 0
                    ? ending(failure.goodFit(), true)
                    : () -> Messages.status("Train failed. Nothing has changed.");
          } catch (CancellationException stopped) {
            throw stopped;
          } catch (RuntimeException | OutOfMemoryError failure) {
            if (!recent.isEmpty()) {
              SwingUtilities.invokeLater(() -> Recovery.offerLast("Training failed"));
            }
            throw failure;
          } finally {
            live = null;
          }
        },
        Runnable::run);
  }

  private void hear(TrainingEvent event, Job job) {
    curves = curves.with(event);
    if (event instanceof TrainingEvent.Stepped stepped) {
      recent.addLast(new Moment(stepped.step(), System.nanoTime()));
      Moment first = recent.size() > RECENT ? recent.removeFirst() : recent.getFirst();
      live =
          new Live(
              curves,
              stepped.step(),
              steps,
              stepped.step() <= first.step
                  ? OptionalDouble.empty()
                  : OptionalDouble.of(
                      (System.nanoTime() - first.nanos)
                          / 1e9
                          * (steps - stepped.step())
                          / (stepped.step() - first.step)));
      Curves sofar = curves;
      job.offer(
          () -> {
            Supplier<Paused> state = stepped.state().get();
            return () -> {
              Item paused = state.get().into(item, sofar);
              return scene -> placing.apply(scene, paused);
            };
          });
      job.preview(
          () -> {
            TrainingEvent.Preview preview = stepped.preview().get();
            return () -> {
              Item shown =
                  item.withSelected(Rows.NONE).withHidden(Rows.NONE).withLayer(preview.splats());
              return scene -> placing.apply(scene, shown);
            };
          });
    }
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

  /** What is then to be done on the Swing thread. */
  private Runnable ending(Fit fit, boolean failed) {
    Item splats = fit.paused().into(item, curves);
    return () -> {
      Workspace workspace = Workspace.get();
      workspace.document().edit(NAME, scene -> placing.apply(scene, splats));
      workspace.activate(splats);
      Messages.status(
          "%s %,d splats after %,d steps in %.0f s.",
          failed ? "Train failed, and kept" : fit.steps() < steps ? "Stopped, and kept" : "Trained",
          fit.splats().count(),
          fit.steps(),
          fit.trainingSeconds());
      Messages.warnings(NAME, fit.warnings());
      // A stopped run's photos have not had their chance.
      if (fit.steps() == steps && !PhotoFit.warnings(fit.photos()).isEmpty()) {
        Album.of(workspace).ifPresent(PhotoTable::show);
      }
    };
  }
}
