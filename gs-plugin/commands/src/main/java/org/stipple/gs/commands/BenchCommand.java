package org.stipple.gs.commands;

import com.sun.management.ThreadMXBean;
import java.awt.geom.Ellipse2D;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.cli.Subcommand;
import org.stipple.cli.Terminal;
import org.stipple.formats.FileErrors;
import org.stipple.gs.bayes.BayesSettings;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.bayes.Interpolation;
import org.stipple.gs.bayes.Trim;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.DemoCapture;
import org.stipple.gs.splats.FlatSplats;
import org.stipple.gs.training.Backends;
import org.stipple.gs.training.Plan;
import org.stipple.gs.training.Trainer;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.kernels.api.Device;
import org.stipple.kernels.api.DeviceException;
import org.stipple.kernels.api.Stage;
import org.stipple.scene.Camera;
import org.stipple.scene.Layer;
import org.stipple.scene.Placed;
import org.stipple.scene.PointCloud;
import org.stipple.scene.StippleException;
import org.stipple.scene.select.Eye;
import org.stipple.scene.select.Picker;
import org.stipple.scene.select.ScreenRegion;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code stipple bench}. */
@Command(name = "bench", description = "Time Stipple on this machine, stage by stage.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class BenchCommand implements Subcommand {
  /** What can be timed. */
  enum Benchmark {
    CLASSIFY,
    STEP,
    SELECT,
    DRAW,
    PROJECT
  }

  @Parameters(
      paramLabel = "NAME",
      description = "classify, step, select, draw or project. Default: all.")
  List<Benchmark> names = new ArrayList<>();

  @Option(
      names = "--capture",
      paramLabel = "CAPTURE",
      description = "What to time them on. Default: the demo's scene.")
  @Nullable Path source;

  @Option(
      names = "--points",
      paramLabel = "N",
      description = "First thin or multiply the capture's points to this many.")
  @Nullable Integer points;

  @Option(
      names = "--width",
      paramLabel = "PIXELS",
      description = "The width of the demo's photos. Default: ${DEFAULT-VALUE}.")
  int width = DemoCapture.WIDTH;

  @Option(
      names = "--draw",
      paramLabel = "PATH",
      description =
          "What to draw, from the capture's first camera if one is given. Default: a splat at each of the capture's points.")
  List<Path> drawn = new ArrayList<>();

  @Mixin FitOptions options;
  @Mixin BackendOption where;

  @Override
  public void describe(CommandSpec command) {
    FitOptions.describe(command);
  }

  @Override
  public void run(Terminal terminal) {
    options.check();
    if ((points != null && points < 1) || width < 160 || width > 4000 || width % 160 != 0) {
      throw new ParameterException(
          options.spec.commandLine(),
          "--points must be at least 1, and --width a multiple of 160 up to 4000");
    }
    if (names.equals(List.of(Benchmark.PROJECT))) {
      ProjectBench.run(Objects.requireNonNullElse(points, ProjectBench.USUAL_SPLATS), terminal);
      return;
    }
    if (!drawn.isEmpty() && names.equals(List.of(Benchmark.DRAW))) {
      draw(source == null ? List.of() : CaptureReader.cameras(source), List::of, terminal);
      return;
    }
    Device device = where.device();
    Capture given = Inputs.capture(source != null ? source : temporaryDemo(terminal), terminal);
    Capture capture = points == null ? given : Crowd.of(given, points, terminal);
    TrainingSettings settings = options.settings(capture.views().count());
    terminal.print(
        "%s: %,d points, %d photos; %s",
        source != null ? source : "demo",
        capture.points().count(),
        capture.views().count(),
        Backends.label(device));
    for (Benchmark benchmark : names.isEmpty() ? List.of(Benchmark.values()) : names) {
      switch (benchmark) {
        case CLASSIFY -> classify(capture, settings.bayes(), terminal);
        case SELECT -> select(capture, terminal);
        case DRAW ->
            draw(
                capture.views().cameras(),
                () -> List.of(FlatSplats.of(capture.points(), terminal)),
                terminal);
        case PROJECT -> ProjectBench.run(capture.points().count(), terminal);
        case STEP -> step(capture, settings, device, terminal);
      }
    }
  }

  private void draw(List<Camera> cameras, Supplier<List<Layer>> otherwise, Terminal terminal) {
    List<Layer> layers =
        drawn.isEmpty()
            ? otherwise.get()
            : drawn.stream().flatMap(path -> Inputs.layers(path, terminal).stream()).toList();
    DrawBench.run(layers.stream().map(Placed::alone).toList(), cameras, terminal);
  }

  private static void classify(Capture capture, BayesSettings settings, Terminal terminal) {
    terminal.print("classify, once, with the compiler's warm-up");
    Capture classified =
        timed(
            "priors and classes",
            capture,
            terminal,
            () -> Classifier.classify(capture, settings, terminal));
    Capture trimmed =
        timed("trim", capture, terminal, () -> Trim.apply(classified, settings, terminal));
    timed("interpolate", capture, terminal, () -> Interpolation.apply(trimmed, settings, terminal));
  }

  private static Capture timed(
      String label, Capture capture, Terminal terminal, Supplier<PointCloud> work) {
    return capture.withPoints(time(label, terminal, work));
  }

  private static <T> T time(String label, Terminal terminal, Supplier<T> work) {
    long start = System.nanoTime();
    T result = work.get();
    row(terminal, label, System.nanoTime() - start);
    return result;
  }

  /**
   * From the first camera, in a viewport of 1280 by 720. The first time has the compiler's warm-up.
   */
  private static void select(Capture capture, Terminal terminal) {
    Placed points = Placed.alone(capture.points());
    Eye eye =
        new Eye(
            capture.views().cameras().getFirst().resized(1280, 720),
            capture.points().nearPlane(capture.views().cameras().getFirst().pose().centre()) * 100,
            false);
    Ellipse2D lasso = new Ellipse2D.Double(140, 60, 1000, 600);
    for (String round : List.of("first", "again")) {
      terminal.print("select, %s", round);
      time("pick", terminal, () -> Picker.pick(List.of(points), eye, 640, 360, 2));
      time("lasso, visible surface", terminal, () -> new ScreenRegion(lasso, eye).surface(points));
      time("lasso, right through", terminal, () -> new ScreenRegion(lasso, eye).through(points));
    }
  }

  /** Times a whole run but its first fifth, in which the compiler is still at work. */
  private void step(Capture capture, TrainingSettings settings, Device device, Terminal terminal) {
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
          options.recipe, warmUp + 1, settings.steps(), trainer.count());
      long rest = total;
      int index = 0;
      for (Stage stage : Stage.values()) {
        long nanos = trainer.nanos(stage) - before.get(index++);
        row(terminal, stage.label(), nanos / steps);
        rest -= nanos;
      }
      row(terminal, "host: density control, reports", rest / steps);
      row(terminal, "whole step", total / steps);
      row(terminal, "whole step, during the warm-up", first / Math.max(1, warmUp));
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

  private static void row(Terminal terminal, String label, long nanos) {
    terminal.print("  %-34s %9.3f ms", label, nanos / 1e6);
  }

  private Path temporaryDemo(Terminal terminal) {
    return FileErrors.naming(
        Path.of(System.getProperty("java.io.tmpdir")),
        () -> {
          Path folder = Files.createTempDirectory("stipple-bench");
          DemoCapture.write(folder.resolve("capture"), width, terminal);
          try (Stream<Path> files = Files.walk(folder)) {
            files.forEach(file -> file.toFile().deleteOnExit());
          }
          return folder.resolve("capture");
        });
  }
}
