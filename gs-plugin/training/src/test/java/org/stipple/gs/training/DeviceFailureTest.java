package org.stipple.gs.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.Note;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.DemoCapture;
import org.stipple.kernels.api.Device;
import org.stipple.kernels.api.DeviceException;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.api.Target;
import org.stipple.scene.Progress;
import org.stipple.scene.Settings;

class DeviceFailureTest {
  @TempDir static Path folder;
  private static Plan plan;

  @BeforeAll
  static void prepare() {
    DemoCapture.write(folder.resolve("demo"), 64, Progress.NONE);
    TrainingSettings settings =
        Settings.with(
            Settings.with(
                Settings.with(Recipe.DEFAULT.settings(10), "steps", 100), "densify every", 15),
            "sh every",
            30);
    plan =
        Plan.of(
            CaptureReader.capture(folder.resolve("demo"), new ArrayList<>(), Progress.NONE),
            settings,
            Progress.NONE);
  }

  /** The CPU, with so much room, until a call has been made so often. */
  private static Device fragile(String call, int times, int capacity) {
    AtomicInteger left = new AtomicInteger(times);
    return new Device() {
      @Override
      public String backend() {
        return "cuda";
      }

      @Override
      public String description() {
        return "fragile";
      }

      @Override
      public boolean canFail() {
        return true;
      }

      @Override
      public Session open(Layout layout, int count, List<Target> targets) {
        Session real = Backends.cpu().open(layout, count, targets);
        return (Session)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Session.class},
                (_, method, arguments) -> {
                  if (method.getName().equals(call) && left.getAndDecrement() == 0) {
                    throw new DeviceException("The GPU fell off.");
                  }
                  return method.getName().equals("capacity")
                      ? capacity
                      : method.invoke(real, arguments);
                });
      }
    };
  }

  private static Fit run(Device device) {
    return new Course(plan, Progress.NONE, _ -> {}, _ -> 0).runOn(device);
  }

  @ParameterizedTest
  @CsvSource({"write, 0, 0", "gather, 1, 20", "retarget, 0, 40", "step, 57, 50", "render, 0, 90"})
  void theCpuGoesOnFromTheLastGoodStateAsIfNothingHadHappened(
      String call, int times, int goodSteps) {
    Fit whole = run(Backends.cpu());

    DeviceFailure failure =
        assertThrows(DeviceFailure.class, () -> run(fragile(call, times, Integer.MAX_VALUE)));
    Fit resumed = failure.goOn();

    assertThat(failure).hasMessageContainingAll("cuda (fragile)", "The GPU fell off.");
    assertThat(failure.goodSteps()).isEqualTo(goodSteps);
    assertThat(failure.goodFit().splats().count()).isPositive();
    assertThat(resumed.device().backend()).isEqualTo("cpu");
    assertThat(resumed.warnings())
        .singleElement()
        .extracting(Note::text)
        .asString()
        .contains("fell off", "from step " + goodSteps);
    whole
        .splats()
        .table()
        .columns()
        .forEach(
            (name, column) ->
                assertThat(resumed.splats().table().column(name).toFloats())
                    .isEqualTo(column.toFloats()));
  }

  @Test
  void densifyingStopsWhereMemoryEndsAndSaysSo() {
    int room = plan.start().splats().count() + 50;
    List<Integer> counts = new ArrayList<>();

    Fit fit =
        new Course(
                plan,
                Progress.NONE,
                event -> {
                  if (event instanceof TrainingEvent.Stepped stepped) {
                    counts.add(stepped.splats());
                  }
                },
                Course.SPARINGLY)
            .runOn(fragile("", 0, room));

    assertThat(Collections.max(counts)).isEqualTo(room);
    assertThat(fit.warnings())
        .singleElement()
        .extracting(Note::text)
        .asString()
        .startsWith("Densifying stopped");
  }
}
