package org.stipple.gs.ui;

import java.awt.Color;
import java.awt.Component;
import java.awt.Font;
import java.util.Arrays;
import java.util.Locale;
import javax.swing.Action;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.Timer;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.windows.TopComponent;
import org.stipple.editor.api.Plot;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.editor.api.WorkspaceWindow;
import org.stipple.gs.training.Curves;
import org.stipple.gs.training.Run;

/**
 * The run that is going on, or that of the active splats: its curves, the time left, and the
 * buttons that steer it.
 */
@TopComponent.Description(
    preferredID = "TrainingWindow",
    persistenceType = TopComponent.PERSISTENCE_ALWAYS)
@TopComponent.Registration(mode = "side", openAtStartup = false, position = 55)
@ActionID(category = "Window", id = "org.stipple.TrainingWindow")
@ActionReference(path = "Menu/Window", position = 55)
@TopComponent.OpenActionRegistration(displayName = "&Training", preferredID = "TrainingWindow")
public final class TrainingWindow extends WorkspaceWindow {
  private static final int PLOT_HEIGHT = 110;

  private final JLabel state = Widgets.label("");
  private final JLabel device = Widgets.label("");
  private final JProgressBar progress = new JProgressBar();
  private final Plot loss = new Plot("Loss", new Color(0xf28e2b), PLOT_HEIGHT, "");
  private final Plot heldOut =
      new Plot(
          "Held-out PSNR, dB",
          new Color(0x59c17f),
          PLOT_HEIGHT,
          "Switch a photo off to have it scored.");
  private final Plot splats = new Plot("Splats", new Color(0x6f9be8), PLOT_HEIGHT, "");

  /** It runs only while training does. */
  private final Timer ticks = new Timer(250, _ -> refresh());

  public TrainingWindow() {
    super("Training");
    state.setFont(state.getFont().deriveFont(Font.BOLD));
    add(
        Widgets.scrolling(
            Widgets.column(
                6,
                state,
                device,
                progress,
                buttons(TrainActions.pause(), TrainActions.resume()),
                buttons(TrainActions.extend(), TrainActions.train()),
                loss,
                heldOut,
                splats)));
  }

  @Override
  protected void refresh() {
    Stretch.Live live = Stretch.live().orElse(null);
    Run run = workspace.active().flatMap(item -> item.attachment(Run.class)).orElse(null);
    if (live != null) {
      ticks.start();
      show(
          live.curves(),
          live.step(),
          live.steps(),
          live.secondsLeft().isPresent()
              ? ", " + duration(live.secondsLeft().getAsDouble()) + " left"
              : ", preparing");
    } else if (run != null) {
      ticks.stop();
      show(
          workspace.active().flatMap(item -> item.attachment(Curves.class)).orElse(Curves.NONE),
          run.steps(),
          run.plan().settings().steps(),
          run.isFinished() ? ", finished" : ", paused");
    } else {
      ticks.stop();
      show(Curves.NONE, 0, 0, "");
    }
  }

  private void show(Curves curves, int step, int steps, String how) {
    state.setText(
        steps == 0
            ? "The active layer has no run"
            : String.format(Locale.ROOT, "Step %,d of %,d%s", step, steps, how));
    device.setText(curves.device().isEmpty() ? " " : "On " + curves.device());
    progress.setMaximum(steps);
    progress.setValue(step);
    loss.setPoints(curves.loss());
    heldOut.setPoints(curves.heldOutPsnr());
    splats.setPoints(curves.splats());
  }

  private static String duration(double seconds) {
    return seconds < 90
        ? Math.round(seconds) + " s"
        : seconds < 5400
            ? Math.round(seconds / 60) + " min"
            : String.format(Locale.ROOT, "%.1f h", seconds / 3600);
  }

  private static JPanel buttons(Action... actions) {
    return Widgets.row(
        Arrays.stream(actions)
            .map(action -> ((WorkspaceAction) action).button())
            .toArray(Component[]::new));
  }
}
