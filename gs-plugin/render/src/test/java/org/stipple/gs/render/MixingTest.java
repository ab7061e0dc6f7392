package org.stipple.gs.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.Item;
import org.stipple.scene.Picture;
import org.stipple.scene.Placed;
import org.stipple.scene.Progress;
import org.stipple.scene.Quads;
import org.stipple.scene.Rows;
import org.stipple.scene.Similarity;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.Srgb;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.Still;
import org.stipple.scene.view.StillRenderer;

/** Splats with other splats and with meshes, through the viewport's own path. */
class MixingTest {
  private static final SplatLayer BALL = Samples.ball(9000, 3, -3.2);
  private static final int TEAL = 0x1e9682;

  @AfterEach
  void chooseTheSortAsUsual() {
    System.clearProperty(Stage.SORT_PROPERTY);
  }

  @ParameterizedTest
  @CsvSource({"cpu, false", "gpu, false", "cpu, true", "gpu, true"})
  void splatsDealtIntoLayersWithTheirOwnTransformsDrawAsOne(String sort, boolean orthographic) {
    Eye eye = new Eye(Samples.EYE.camera(), 5, orthographic);
    Picture whole = Samples.still(eye, Placed.alone(BALL)).picture();
    System.setProperty(Stage.SORT_PROPERTY, sort);
    Similarity map = new Similarity(2, new Quaterniond().rotateXYZ(1, 2, 3), new Vector3d(3, 1, 2));
    Rows even = Rows.where(BALL.count(), row -> row % 2 == 0);

    Picture dealt =
        Samples.still(
                eye,
                Placed.alone(BALL.only(even)),
                new Placed(
                    Item.of("", BALL.only(even.complement(BALL.count())).mapped(map.inverse())),
                    map))
            .picture();

    assertThat(Samples.psnr(whole, dealt)).isGreaterThan(50);
  }

  @Test
  void aWallInFrontHidesAllAndAWallBehindNone() {
    assertThat(Samples.draw(BALL, Quads.wall(-99, 99, 3.5f, Quads.unlit(TEAL))).rgb())
        .containsOnly(0xff000000 | TEAL);
    assertThat(
            Samples.psnr(
                Samples.draw(BALL), Samples.draw(BALL, Quads.wall(-99, 99, 6.5f, Quads.unlit(0)))))
        .isGreaterThan(90);
  }

  @Test
  void anUnlitMeshHasItsColourAndLeavesTheCaptureBesideItAlone() {
    Picture alone = Samples.draw(BALL);
    Picture both = Samples.draw(BALL, Quads.wall(-99, 0, 3, Quads.unlit(TEAL)));

    for (int i = 0; i < alone.rgb().length; i++) {
      assertThat(both.rgb()[i]).isEqualTo(i % 160 < 80 ? 0xff000000 | TEAL : alone.rgb()[i]);
    }
  }

  @Test
  void aMeshIsLitInLinearLight() {
    double light =
        0.6 * (0.7 * Math.cos(Math.toRadians(35)) * Math.cos(Math.toRadians(45)) + 0.4 * 0.75);

    assertThat(Samples.draw(Quads.wall(-9, 9, 3, Finish.PLAIN)).channel(80, 60, 1))
        .isCloseTo((int) Math.round(255 * Srgb.fromLinear(light)), within(1));
  }

  @Test
  void aSplatFadesEvenlyAsAWallPassesThroughIt() {
    int[] greys =
        IntStream.rangeClosed(-6, 6)
            .map(
                k ->
                    Samples.draw(
                            Samples.one(5, 0.5, 1), Quads.wall(-9, 9, 5 + k / 5f, Quads.unlit(0)))
                        .channel(80, 60, 0))
            .toArray();

    assertThat(greys).isSorted().startsWith(0).endsWith(252);
    assertThat(greys[6]).isBetween(124, 128);
    IntStream.range(1, greys.length)
        .forEach(k -> assertThat(greys[k] - greys[k - 1]).isLessThan(40));
  }

  @Test
  void anEdgeAgainstSplatsIsSmoothAndHasNoDarkFringe() {
    SplatLayer backdrop = Samples.one(50, 900, 1);
    Picture white = Samples.draw(backdrop, Quads.wall(-9, 0.01f, 3, Quads.unlit(0xffffff)));
    Picture black = Samples.draw(backdrop, Quads.wall(-9, 0.01f, 3, Quads.unlit(0)));

    assertThat(Arrays.stream(white.rgb()).map(rgb -> rgb & 0xff).min().orElseThrow())
        .isGreaterThan(250);
    assertThat(black.channel(80, 60, 0)).isBetween(110, 140);
  }

  @Test
  void glassTintsSplatsBehindItAndIsHiddenBySolidOnes() {
    Finish red =
        new Finish(
            new Vector4d(1, 0, 0, 0.5), null, new Vector3d(), null, Finish.Cover.GLASS, 0, false);

    assertThat(Samples.draw(Samples.one(5, 0.5, 1), Quads.wall(-9, 9, 3, red)).channel(80, 60, 1))
        .isBetween(124, 128);
    assertThat(Samples.draw(Samples.one(5, 0.5, 1), Quads.wall(-9, 9, 7, red)).channel(80, 60, 1))
        .isEqualTo(252);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStillHasCoverageAndDepth(boolean orthographic) {
    Still still =
        Samples.still(
            new Eye(Samples.EYE.camera(), 5, orthographic),
            Placed.alone(Samples.one(5, 0.2, 0.5)),
            Placed.alone(Quads.wall(-99, -1, 3, Finish.PLAIN)));
    Column depth = still.depth().orElseThrow();

    assertThat(depth.get(60 * 160 + 80)).isCloseTo(5, within(0.01));
    assertThat(depth.get(60 * 160 + 5)).isCloseTo(3, within(0.01));
    assertThat(depth.get(60 * 160 + 150)).isZero();
    assertThat(Stream.of(5, 80, 150).map(x -> still.picture().rgb()[60 * 160 + x] >>> 24))
        .containsExactly(255, 252, 0);
  }

  @Test
  void tilesLeaveNoSeams() {
    Placed[] layers = {Placed.alone(BALL), Placed.alone(Quads.wall(-9, 0.3f, 5, Finish.PLAIN))};
    Still whole = Samples.still(Samples.EYE, layers);
    try (StillRenderer.Studio studio = Samples.studio(37, layers)) {
      Still tiled = studio.take(Samples.EYE, true, Progress.NONE);

      assertThat(Samples.psnr(whole.picture(), tiled.picture())).isGreaterThan(55);
      assertThat(tiled.depth().orElseThrow().get(70 * 160 + 90))
          .isCloseTo(whole.depth().orElseThrow().get(70 * 160 + 90), within(1e-3));
    }
  }

  @ParameterizedTest
  @ValueSource(floats = {Antialiasing.MIP, Antialiasing.USUAL})
  void anAntialiasedSplatCoversNoMoreThanItsOwnArea(float variance) {
    // Its standard deviation is 0.6 pixels.
    SplatLayer plain = Samples.one(5, 0.02, 1);
    ToDoubleFunction<Picture> covered =
        picture ->
            Arrays.stream(picture.rgb()).map(rgb -> rgb & 0xff).sum() / 255.0 / (2 * Math.PI);

    assertThat(covered.applyAsDouble(Samples.draw(plain))).isCloseTo(0.36 + 0.3, within(0.01));
    assertThat(
            covered.applyAsDouble(
                Samples.draw(
                    plain.withTable(
                        plain
                            .table()
                            .with(Antialiasing.COLUMN, Column.of(new float[] {variance}))))))
        .isCloseTo(0.36, within(0.01));
  }
}
