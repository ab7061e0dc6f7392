package org.stipple.gs.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stipple.formats.Formats;
import org.stipple.formats.Writers;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.DemoCapture;
import org.stipple.gs.capture.Views;
import org.stipple.gs.splats.FlatSplats;
import org.stipple.gs.splats.ShellMark;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.Settings;
import org.stipple.scene.Table;

class ResumeTest {
  @TempDir static Path folder;
  private static Capture demo;
  private static Views heldOut;
  private static Fit whole;
  private static Fit paused;

  @BeforeAll
  static void trainAndPause() {
    DemoCapture.write(folder.resolve("demo"), 64, Progress.NONE);
    Capture all = CaptureReader.capture(folder.resolve("demo"), new ArrayList<>(), Progress.NONE);
    heldOut = all.views().withList(all.views().list().subList(0, 1));
    demo = all.without(Set.of(heldOut.list().getFirst().name()));
    whole = fit(100);
    paused = fit(50);
  }

  private static Fit fit(int until) {
    AtomicInteger steps = new AtomicInteger();
    Progress pausing =
        new Progress() {
          @Override
          public void report(String activity, double fraction) {}

          @Override
          public boolean isCancelled() {
            return steps.get() >= until;
          }
        };
    TrainingSettings settings =
        Settings.with(
            Settings.with(
                Settings.with(Recipe.DEFAULT.settings(24), "steps", 100), "densify every", 20),
            "sh every",
            60);
    return Fit.resumable(
        demo,
        heldOut,
        settings,
        Backends.cpu(),
        pausing,
        event -> steps.set(event instanceof TrainingEvent.Stepped stepped ? stepped.step() : 0));
  }

  private static Fit resume(Fit fit, PointLayer splats, int steps) {
    return Fit.resume(
        (SplatLayer) splats, fit.run(), steps, Backends.cpu(), Progress.NONE, _ -> {});
  }

  private static double psnr(Fit fit) {
    return fit.photos().stream().mapToDouble(PhotoFit::psnr).average().orElseThrow();
  }

  @Test
  void aPausedRunEndsAsOneThatWasNot() {
    Fit resumed = resume(paused, paused.splats(), 100);

    assertThat(paused.run().isFinished()).isFalse();
    assertThat(resumed.steps()).isEqualTo(100);
    assertThat(resumed.loss()).isCloseTo(whole.loss(), withinPercentage(0.5));
    assertThat(psnr(resumed))
        .isCloseTo(psnr(whole), within(0.05))
        .isGreaterThan(psnr(paused) + 0.3);
  }

  @Test
  void deletedSplatsStayDeletedAndTheOthersKeepTheirState() {
    PointLayer edited =
        paused.splats().only(Rows.where(paused.splats().count(), row -> row % 3 != 0));

    Checkpoint before =
        StateColumns.checkpoint(paused.splats(), paused.run(), paused.run().plan().layout());
    Checkpoint after =
        StateColumns.checkpoint((SplatLayer) edited, paused.run(), paused.run().plan().layout());
    Table later = resume(paused, edited, 51).splats().table();

    for (int plane = 0; plane < before.planes().size(); plane++) {
      assertThat(after.planes().get(plane)[2]).isEqualTo(before.planes().get(plane)[4]);
    }
    assertThat(after.planes().get(paused.run().plan().layout().secondMoment(0))[2]).isPositive();
    assertThat(IntStream.range(0, 1000).mapToLong(later::id))
        .containsExactlyElementsOf(IntStream.range(0, 1000).mapToObj(edited.table()::id).toList());
  }

  @Test
  void aFinishedRunIsExtendedToMoreHarmonicsAndTakesInOtherSplats() {
    Fit longer =
        resume(
            whole,
            whole
                .splats()
                .joined(
                    FlatSplats.of(
                        (PointCloud) demo.points().only(Rows.NONE.complement(300)), Progress.NONE)),
            200);

    assertThat(longer.splats().shDegree()).isEqualTo(3).isGreaterThan(whole.splats().shDegree());
    assertThat(psnr(longer)).isGreaterThan(psnr(whole));
  }

  @Test
  void splatsKnowTheirClassAndUncertaintyAndAnExportHasNeither() {
    Table table = whole.splats().table();
    Path file = folder.resolve("splats.ply");
    var _ = Writers.write(whole.splats(), file, Progress.NONE);

    assertThat(Classifier.isClassified(whole.splats())).isTrue();
    assertThat(StateColumns.covariance(table, 0).orElseThrow().determinant()).isPositive();
    assertThat(table.shownNames())
        .contains(StateColumns.UNCERTAINTY)
        .noneMatch(name -> name.startsWith("_"));
    assertThat(
            Formats.read(file, Progress.NONE)
                .group()
                .items()
                .getFirst()
                .points()
                .table()
                .columns()
                .keySet())
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(SplatLayer.columnNames(1).stream(), Stream.of(ShellMark.COLUMN))
                .toList());
  }

  @Test
  void aHeldOutPhotoIsScoredAsEvalScoresIt() {
    assertThat(whole.run().psnr(heldOut.list().getFirst().name()).orElseThrow())
        .isCloseTo(
            Evaluation.of(
                    ShellMark.rest(whole.splats()), heldOut, false, Progress.NONE, (_, _) -> {})
                .psnr(),
            within(0.3));
  }
}
