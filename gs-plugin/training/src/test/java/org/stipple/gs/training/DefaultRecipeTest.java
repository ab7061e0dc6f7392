package org.stipple.gs.training;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.DemoCapture;
import org.stipple.gs.capture.Split;
import org.stipple.gs.capture.View;
import org.stipple.gs.capture.Views;
import org.stipple.gs.splats.ShellMark;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.kernels.api.Device;
import org.stipple.scene.Progress;
import org.stipple.scene.Settings;
import org.stipple.scene.Table;

class DefaultRecipeTest {
  @TempDir static Path folder;

  private static final int VIEWS = 7;
  private static final Device CPU = Backends.cpu();
  private static Capture holed;
  private static Fit fitted;

  /** The demo, with the points of one half of the scene taken out. */
  @BeforeAll
  static void fitACloudWithAHole() {
    DemoCapture.write(folder.resolve("demo"), 160, Progress.NONE);
    Capture capture =
        Split.training(folder.resolve("demo"), VIEWS, new ArrayList<>(), Progress.NONE);
    Table table = capture.points().table();
    holed =
        capture.withPoints(
            capture.points().withTable(table.keep(row -> table.column("x").get(row) < 0)));
    fitted = fit(holed, Recipe.DEFAULT);
  }

  private static Fit fit(Capture capture, Recipe recipe) {
    return Fit.run(
        capture, Settings.with(recipe.settings(VIEWS), "steps", 300), CPU, Progress.NONE, _ -> {});
  }

  private static double heldOutPsnr(SplatLayer splats) {
    Views views =
        Split.heldOut(CaptureReader.views(folder.resolve("demo"), new ArrayList<>()), VIEWS);
    return Evaluation.of(splats, views, false, Progress.NONE, (_, _) -> {}).psnr();
  }

  @Test
  void itBeatsTheBaselineOnViewsThatItNeverSaw() {
    assertThat(heldOutPsnr(fitted.splats()))
        .isGreaterThan(heldOutPsnr(fit(holed, Recipe.INSTANTSPLAT).splats()) + 3);
  }

  @Test
  void oneThreadGivesTheSameSplats() {
    try (ForkJoinPool alone = new ForkJoinPool(1)) {
      Table again = alone.submit(() -> fit(holed, Recipe.DEFAULT)).join().splats().table();
      fitted
          .splats()
          .table()
          .columns()
          .forEach(
              (name, column) ->
                  assertThat(again.column(name).toFloats()).isEqualTo(column.toFloats()));
    }
  }

  @Test
  void theShellIsMarkedAndChangesNoTrainingPhoto() {
    SplatLayer splats = fitted.splats();
    SplatLayer rest = ShellMark.rest(splats);
    assertThat(ShellMark.divides(splats)).isTrue();
    assertThat(rest.count() + ShellMark.shell(splats).count()).isEqualTo(splats.count());
    assertThat(Evaluation.of(splats, holed.views(), true, Progress.NONE, (_, _) -> {}).psnr())
        .isGreaterThan(
            Evaluation.of(rest, holed.views(), true, Progress.NONE, (_, _) -> {}).psnr() - 0.3);
  }

  @Test
  void goodPhotosAreReportedWithoutAWarning() {
    assertThat(fitted.photos())
        .hasSize(VIEWS)
        .allMatch(
            photo ->
                photo.psnr() > 22
                    && photo.turn() < 0.5
                    && photo.shift() < 0.01
                    && Math.abs(photo.zoom() - 1) < 0.01);
    assertThat(PhotoFit.warnings(fitted.photos())).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Recipe.class)
  void aPhotoThatBelongsToAnotherCameraIsNamed(Recipe recipe) {
    List<View> views = new ArrayList<>(holed.views().list());
    View wrong = views.get(3);
    views.set(3, new View(wrong.name(), wrong.camera(), views.getFirst().photo(), null));
    Capture whole = Split.training(folder.resolve("demo"), VIEWS, new ArrayList<>(), Progress.NONE);
    assertThat(
            PhotoFit.warnings(
                fit(new Capture(holed.views().withList(views), whole.points()), recipe).photos()))
        .singleElement()
        .matches(note -> note.text().startsWith(wrong.name() + " "));
  }

  @Test
  void aPlainBackdropGoesFarAwayAndNotAroundTheSubject() {
    float[][] p = ShellMark.rest(fitted.splats()).positions();
    assertThat(
            IntStream.range(0, p[0].length)
                .filter(row -> Vector3d.length(p[0][row], p[1][row], p[2][row]) > 2.5)
                .count())
        .isLessThan(p[0].length / 20);
  }
}
