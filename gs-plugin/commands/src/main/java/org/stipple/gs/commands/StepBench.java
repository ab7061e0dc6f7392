package org.stipple.gs.commands;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import org.stipple.cli.Terminal;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.training.Plan;
import org.stipple.gs.training.Trainer;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.kernels.api.Device;
import org.stipple.kernels.api.DeviceException;
import org.stipple.kernels.api.Stage;
import org.stipple.scene.StippleException;

/** Times the stages of a training step. */
final class StepBench {
  private StepBench() {}

  /** Times a whole run but its first fifth, in which the compiler is still at work. */
  static void run(
      Capture capture, TrainingSettings settings, String recipe, Device device, Terminal terminal) {
    try (Trainer trainer = new Trainer(Plan.of(capture, settings, terminal), device)) {
      int warmUp = settings.steps() / 5;
      long first = train(trainer, warmUp, settings.steps(), terminal);
      List<Long> before = Arrays.stream(Stage.values()).map(trainer::nanos).toList();
      long allocated = allocatedBytes();
      long total = train(trainer, settings.steps(), settings.steps(), terminal);
      int steps = settings.steps() - warmUp;
      long bytes = (allocatedBytes() - allocated) / steps;
      terminal.print(
          "step of %s, mean of steps %d to %d, ending with %,d splats",
          recipe, warmUp + 1, settings.steps(), trainer.count());
      long rest = total;
      int index = 0;
      for (Stage stage : Stage.values()) {
        long nanos = trainer.nanos(stage) - before.get(index++);
        Stopwatch.row(terminal, stage.label(), nanos / steps);
        rest -= nanos;
      }
      Stopwatch.row(terminal, "host: density control, reports", rest / steps);
      Stopwatch.row(terminal, "whole step", total / steps);
      Stopwatch.row(terminal, "whole step, during the warm-up", first / Math.max(1, warmUp));
      terminal.print("  %-34s %,9d bytes", "allocated", bytes);
      if (trainer.deviceBytes() > 0) {
        terminal.print("  %-34s %9.1f MB", "device memory", trainer.deviceBytes() / 1e6);
      }
    } catch (DeviceException e) {
      throw new StippleException(String.valueOf(e.getMessage()), e);
    }
  }

  private static long train(Trainer trainer, int until, int steps, Terminal terminal) {
    long start = System.nanoTime();
    while (trainer.steps() < until) {
      trainer.step();
      terminal.report("Training", (double) trainer.steps() / steps);
    }
    // A GPU has only queued the last steps, and this waits for them.
    var _ = trainer.nanos(Stage.UPDATE);
    return System.nanoTime() - start;
  }

  private static long allocatedBytes() {
    return ManagementFactory.getPlatformMXBean(ThreadMXBean.class).getTotalThreadAllocatedBytes();
  }
}
