package org.stipple.kernels.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.DemoCapture;
import org.stipple.gs.training.Evaluation;
import org.stipple.gs.training.Fit;
import org.stipple.gs.training.Recipe;
import org.stipple.gs.training.TrainingEvent;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.kernels.api.Device;
import org.stipple.kernels.contract.Tested;
import org.stipple.scene.Progress;
import org.stipple.scene.Settings;

@Tag("long")
class FitAgreementTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aShortFitEndsAsOnTheCpu(Recipe recipe) {
    Device gpu = Tested.device();
    DemoCapture.write(folder.resolve("demo"), 48, Progress.NONE);
    Capture all = CaptureReader.capture(folder.resolve("demo"), new ArrayList<>(), Progress.NONE);
    Capture demo =
        all.withPoints(all.points().withTable(all.points().table().keep(row -> row % 13 == 0)));
    TrainingSettings settings = recipe.settings(demo.views().count());
    for (Map.Entry<String, Integer> change :
        Map.of("steps", 100, "densify every", 20, "sh every", 25).entrySet()) {
      settings = Settings.with(settings, change.getKey(), change.getValue());
    }
    List<Integer> counts = new ArrayList<>();

    Fit expected = Fit.run(demo, settings, Tested.cpu(), Progress.NONE, _ -> {});
    Fit actual =
        Fit.run(
            demo,
            settings,
            gpu,
            Progress.NONE,
            event -> {
              if (event instanceof TrainingEvent.Stepped stepped) {
                counts.add(stepped.splats());
              }
            });

    System.out.printf(
        Locale.ROOT,
        "%s: %.3f dB with %d splats, and on the CPU %.3f dB with %d; from %d%n",
        recipe,
        psnr(actual, demo),
        actual.splats().count(),
        psnr(expected, demo),
        expected.splats().count(),
        counts.getFirst());
    assertThat(psnr(actual, demo)).isGreaterThan(18).isCloseTo(psnr(expected, demo), within(0.2));
    assertThat(counts.getLast() > counts.getFirst()).isEqualTo(settings.density().densify());
  }

  private static double psnr(Fit fit, Capture capture) {
    return Evaluation.of(fit.splats(), capture.views(), false, Progress.NONE, (_, _) -> {}).psnr();
  }
}
