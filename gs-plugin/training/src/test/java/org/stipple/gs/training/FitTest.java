package org.stipple.gs.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.DemoCapture;
import org.stipple.gs.capture.View;
import org.stipple.gs.capture.Views;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.kernels.api.Device;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Pose;
import org.stipple.scene.Progress;
import org.stipple.scene.Settings;
import org.stipple.scene.Similarity;
import org.stipple.scene.StippleException;
import org.stipple.scene.Table;

class FitTest {
  @TempDir static Path folder;

  private static final Device CPU = Backends.cpu();
  private static Capture demo;
  private static Fit fitted;

  @BeforeAll
  static void fitTheDemo() {
    DemoCapture.write(folder.resolve("demo"), 160, Progress.NONE);
    demo = CaptureReader.capture(folder.resolve("demo"), new ArrayList<>(), Progress.NONE);
    fitted = fit(demo, settings(240));
  }

  /** Short, but with density control, an opacity reset and three degrees of harmonics. */
  private static TrainingSettings settings(int steps) {
    TrainingSettings settings = Settings.with(Recipe.BA_GS.settings(10), "steps", steps);
    return Settings.with(
        Settings.with(Settings.with(settings, "densify every", 30), "sh every", 60),
        "reset every",
        75);
  }

  private static Fit fit(Capture capture, TrainingSettings settings) {
    return Fit.run(capture, settings, CPU, Progress.NONE, _ -> {});
  }

  private static double psnr(SplatLayer splats, Views views, boolean align) {
    return Evaluation.of(splats, views, align, Progress.NONE, (_, _) -> {}).psnr();
  }

  private static Views moved(Views views, UnaryOperator<Pose> change) {
    return new Views(
        views.source(),
        views.list().stream()
            .map(
                view ->
                    new View(
                        view.name(),
                        view.camera().withPose(change.apply(view.camera().pose())),
                        view.photo(),
                        null))
            .toList(),
        0);
  }

  private static Pose nudged(Pose pose, Random random, double radians) {
    return Pose.at(
        new Quaterniond()
            .rotateXYZ(radians * random.nextGaussian(), radians * random.nextGaussian(), 0)
            .mul(pose.rotation()),
        pose.centre());
  }

  @Test
  void theSplatsLookLikeThePhotos() {
    assertThat(psnr(fitted.splats(), demo.views(), false)).isGreaterThan(25);
    assertThat(fitted.splats().shDegree()).isEqualTo(3);
    assertThat(fitted.splats().count()).isGreaterThan(demo.points().count());
  }

  @Test
  void theSameSeedGivesTheSameSplatsAndAnotherDoesNot() {
    Table again = fit(demo, settings(240)).splats().table();
    fitted
        .splats()
        .table()
        .columns()
        .forEach(
            (name, column) ->
                assertThat(again.column(name).toFloats()).isEqualTo(column.toFloats()));
    assertThat(
            fit(demo, Settings.with(settings(240), "seed", 1L))
                .splats()
                .table()
                .column("x")
                .toFloats())
        .isNotEqualTo(again.column("x").toFloats());
  }

  @Test
  void theResultIsInTheCapturesOwnFrameAndUnits() {
    Similarity map =
        new Similarity(1024, new Quaterniond().rotateXYZ(1, 2, 3), new Vector3d(300, -200, 100));
    Vector3d origin = new Vector3d(5e6, 0, 0);
    float[][] positions = demo.points().positions();
    map.apply(positions);
    Views views =
        moved(demo.views(), map.then(new Similarity(1, new Quaterniond(), origin))::apply);
    Fit far =
        fit(
            new Capture(
                views,
                new PointCloud(
                    demo.points().table().withFloats(PointLayer.XYZ, positions), origin)),
            settings(240));

    assertThat(psnr(far.splats(), views, false))
        .isCloseTo(psnr(fitted.splats(), demo.views(), false), within(0.5));
  }

  @Test
  void refiningPosesMendsShakenCameras() {
    Random random = new Random(1);
    Capture shaken =
        new Capture(moved(demo.views(), pose -> nudged(pose, random, 0.005)), demo.points());
    TrainingSettings eager = Settings.with(settings(240), "pose rate", 1e-3);

    double refined = psnr(fit(shaken, eager).splats(), demo.views(), true);
    assertThat(refined)
        .isGreaterThan(
            psnr(
                    fit(shaken, Settings.with(eager, "refine poses", false)).splats(),
                    demo.views(),
                    true)
                + 1);
  }

  @Test
  void aligningFindsThePoseAgain() {
    Random random = new Random(2);
    Views shaken = moved(demo.views(), pose -> nudged(pose, random, 0.015));
    double right = psnr(fitted.splats(), demo.views(), false);

    assertThat(psnr(fitted.splats(), shaken, false)).isLessThan(right - 5);
    assertThat(psnr(fitted.splats(), shaken, true)).isGreaterThan(right - 0.2);
  }

  @Test
  void theBaselineKeepsOneSplatAPointAtDegreeZero() {
    TrainingSettings baseline = Recipe.INSTANTSPLAT.settings(10);
    assertThat(new Schedule(baseline, 3, 1).shDegree(baseline.steps())).isZero();
    assertThat(
            fit(demo, Settings.with(Settings.with(baseline, "steps", 20), "densify every", 5))
                .splats()
                .count())
        .isEqualTo(demo.points().count());
  }

  @Test
  void lookingAtTheClassesOrPreparingThePointsFirstChangesNothing() {
    TrainingSettings settings = settings(1);
    Capture classified =
        demo.withPoints(Classifier.classify(demo, settings.bayes(), Progress.NONE));
    PointCloud prepared = Seed.points(classified, settings, Progress.NONE);

    assertThat(Seed.points(demo, settings, Progress.NONE).positions())
        .isDeepEqualTo(prepared.positions());
    assertThat(Seed.points(demo.withPoints(prepared), settings, Progress.NONE).count())
        .isCloseTo(prepared.count(), withinPercentage(0.1));
  }

  @Test
  void stoppingKeepsTheSplatsSoFar() {
    AtomicInteger steps = new AtomicInteger();
    Progress stopsAt20 =
        new Progress() {
          @Override
          public void report(String activity, double fraction) {}

          @Override
          public boolean isCancelled() {
            return steps.get() >= 20;
          }
        };
    Fit stopped =
        Fit.run(
            demo,
            settings(240),
            CPU,
            stopsAt20,
            event ->
                steps.set(event instanceof TrainingEvent.Stepped stepped ? stepped.step() : 0));

    assertThat(stopped.steps()).isEqualTo(20);
    assertThat(psnr(stopped.splats(), demo.views(), false)).isGreaterThan(15);
  }

  @Test
  void aNanOnTheDeviceNeverComesOut() {
    AtomicReference<Session> session = new AtomicReference<>();
    Device spied =
        (Device)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Device.class},
                (_, method, arguments) -> {
                  session.set((Session) method.invoke(CPU, arguments));
                  return session.get();
                });
    try (Trainer trainer = new Trainer(Plan.of(demo, settings(240), Progress.NONE), spied)) {
      float[] scales = session.get().read(Layout.SCALE);
      scales[7] = Float.NaN;
      session.get().write(Layout.SCALE, scales);
      trainer.step();
      assertThat(trainer.preview().splats().count()).isEqualTo(scales.length - 1);

      session.get().writePose(0, new float[] {Float.NaN});
      assertThatThrownBy(trainer::preview)
          .isInstanceOf(StippleException.class)
          .hasMessageContainingAll("demo", "broke down");
    }
  }
}
