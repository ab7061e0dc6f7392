package org.stipple.gs.commands;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.stipple.formats.FileErrors;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.Split;
import org.stipple.gs.capture.Views;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.training.Evaluation;
import org.stipple.gs.training.Fit;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.kernels.api.Device;
import org.stipple.scene.Progress;

/** One run that an experiment asks for. */
record Cell(Path scene, int views, String recipe, TrainingSettings settings, Device device) {
  /** Names its files. It is the same however the scene's path is written. */
  String key() {
    return digest(
        List.of(FileErrors.naming(scene, scene::toRealPath), views, recipe, settings.seed()));
  }

  /** Changes with the settings, the back end and the scene's files. */
  String setup() {
    List<String> files =
        CaptureReader.files(scene).stream()
            .map(Path::toFile)
            .map(file -> file.getName() + " " + file.length() + " " + file.lastModified())
            .sorted()
            .toList();
    return digest(List.of(settings, device.backend(), files));
  }

  Trial run(int order, Progress progress, Consumer<SplatLayer> keep) {
    Capture capture = Split.training(scene, views, new ArrayList<>(), Progress.NONE);
    Views heldOut = Split.heldOut(CaptureReader.views(scene, new ArrayList<>()), views);
    long start = System.nanoTime();
    Fit fit = Fit.run(capture, settings, device, progress.part(0, 0.9), _ -> {});
    double seconds = (System.nanoTime() - start) / 1e9;
    keep.accept(fit.splats());
    Evaluation plain =
        Evaluation.of(fit.splats(), heldOut, false, progress.part(0.9, 0.92), (_, _) -> {});
    Evaluation aligned =
        Evaluation.of(fit.splats(), heldOut, true, progress.part(0.92, 1), (_, _) -> {});
    return new Trial(
        scene.toString(),
        views,
        recipe,
        settings.seed(),
        order,
        setup(),
        fit.steps(),
        aligned.psnr(),
        aligned.ssim(),
        plain.psnr(),
        plain.ssim(),
        fit.splats().count(),
        seconds);
  }

  @Override
  public String toString() {
    return scene + ", " + views + " views, " + recipe + ", seed " + settings.seed();
  }

  private static String digest(List<Object> parts) {
    return UUID.nameUUIDFromBytes(parts.toString().getBytes(StandardCharsets.UTF_8)).toString();
  }
}
