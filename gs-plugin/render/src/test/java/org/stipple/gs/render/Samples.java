package org.stipple.gs.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Layer;
import org.stipple.scene.Picture;
import org.stipple.scene.Placed;
import org.stipple.scene.Pose;
import org.stipple.scene.Probe;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.TestNeeds;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.Lighting;
import org.stipple.scene.view.Setup;
import org.stipple.scene.view.Still;
import org.stipple.scene.view.StillRenderer;
import org.stipple.viewport.GlProbe;
import org.stipple.viewport.GlRenderer;

/** Splats, and ways to draw and compare them. */
public final class Samples {
  static final Eye EYE =
      new Eye(
          new Camera(160, 120, 150, 150, 80, 60, Pose.at(new Quaterniond(), new Vector3d())),
          5,
          false);

  private Samples() {}

  /** A ball of radius 1 or so, 5 along z. */
  public static SplatLayer ball(int count, int degree, double logScale) {
    Random random = new Random(count);
    return of(
        count,
        degree,
        name ->
            switch (name.replaceAll("_\\d+", "")) {
              case "x", "y" -> random.nextDouble(-1, 1);
              case "z" -> random.nextDouble(4, 6);
              case "scale" -> logScale + random.nextDouble(-1, 0.5);
              case "f_rest" -> 0.15 * random.nextGaussian();
              default -> random.nextGaussian();
            });
  }

  /** One round, opaque splat of a grey value. */
  static SplatLayer one(double z, double size, double grey) {
    return of(
        1,
        0,
        name ->
            switch (name.replaceAll("_\\d+", "")) {
              case "z" -> z;
              case "scale" -> Math.log(size);
              case "opacity" -> 9;
              case "f_dc" -> Harmonics.fromColour(grey);
              default -> 0;
            });
  }

  static SplatLayer of(int count, int degree, ToDoubleFunction<String> value) {
    Table table = Table.ofRows(count);
    for (String name : SplatLayer.columnNames(degree)) {
      table =
          table.with(name, Column.of(ScalarType.FLOAT32, count, _ -> value.applyAsDouble(name)));
    }
    return new SplatLayer(table, new Vector3d());
  }

  static StillRenderer.Studio studio(int tile, Placed... layers) {
    return studio(
        tile, new Setup(List.of(layers), Lighting.DEFAULT, new Vector3d(0, -1, 0), 1, false));
  }

  private static StillRenderer.Studio studio(int tile, Setup setup) {
    Probe.Result gl = new GlProbe().run();
    TestNeeds.require(gl.works(), gl.summary());
    return new GlRenderer(tile).open(setup);
  }

  public static Picture picture(Setup setup, Eye eye) {
    try (StillRenderer.Studio studio = studio(4000, setup)) {
      return studio.take(eye, false, Progress.NONE).picture();
    }
  }

  static Still still(Eye eye, Placed... layers) {
    try (StillRenderer.Studio studio = studio(4000, layers)) {
      return studio.take(eye, true, Progress.NONE);
    }
  }

  static Picture draw(Layer... layers) {
    try (StillRenderer.Studio studio =
        studio(4000, Arrays.stream(layers).map(Placed::alone).toArray(Placed[]::new))) {
      return studio.take(EYE, false, Progress.NONE).picture();
    }
  }

  /** The first must have something in it. */
  public static double psnr(Picture one, Picture other) {
    assertThat(Arrays.stream(one.rgb()).distinct().count()).isGreaterThan(50);
    return one.psnr(other);
  }
}
