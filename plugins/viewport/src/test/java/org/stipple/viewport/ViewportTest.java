package org.stipple.viewport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Item;
import org.stipple.scene.Palette;
import org.stipple.scene.Picture;
import org.stipple.scene.Placed;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Pose;
import org.stipple.scene.Probe;
import org.stipple.scene.Projector;
import org.stipple.scene.Ramp;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Similarity;
import org.stipple.scene.Table;
import org.stipple.scene.TestNeeds;
import org.stipple.scene.select.Eye;
import org.stipple.scene.select.Picker;
import org.stipple.scene.select.Regions;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Lighting;
import org.stipple.scene.view.Orbit;
import org.stipple.scene.view.Setup;
import org.stipple.scene.view.Still;

class ViewportTest {
  private static Setup setup(Placed... layers) {
    return new Setup(List.of(layers), Lighting.DEFAULT, Orbit.START.up(), 1, false);
  }

  private static Optional<Picture> draw(
      Engine engine, Eye eye, int drawn, int passes, boolean unwanted) {
    return engine
        .draw(eye, new Engine.Look(1, null, drawn, passes), Demands.live(0, () -> unwanted))
        .map(Still::picture);
  }

  private static Picture draw(Engine engine, Eye eye) {
    return draw(engine, eye, 1, 1, false).orElseThrow();
  }

  private static PointCloud cloud(Vector3dc origin, float[]... positions) {
    return new PointCloud(
        Table.ofRows(positions[0].length).withFloats(PointLayer.XYZ, positions), origin);
  }

  private static int pixel(Orbit orbit, Vector3dc point) {
    Projector projector = new Projector(orbit.eye(201, 101).camera());
    assertThat(projector.project(point.x(), point.y(), point.z())).isTrue();
    return projector.pixel();
  }

  @Test
  void aPointFarFromTheOriginLandsOnItsPixelInItsPalettesColour() {
    Probe.Result gl = new GlProbe().run();
    TestNeeds.require(gl.works(), gl.summary());
    Vector3d origin = new Vector3d(5e6, 4e6, 0);
    PointCloud cloud = cloud(origin, new float[] {0.105f}, new float[] {-0.055f}, new float[] {1});
    Placed placed =
        new Placed(
            Item.of("", cloud)
                .withColouring(
                    new Palette(
                        "z",
                        List.of(new Palette.Entry("none", 0), new Palette.Entry("one", 0x20c040)),
                        null)),
            Similarity.IDENTITY);
    Camera camera = new Camera(64, 48, 100, 100, 30, 20, Pose.at(new Quaterniond(), origin));

    try (Engine engine = new Engine()) {
      engine.show(setup(placed));
      int[] rgb = draw(engine, new Eye(camera, 1, false)).rgb();
      assertThat(IntStream.range(0, rgb.length).filter(i -> (rgb[i] & 0xffffff) != 0))
          .containsExactly(14 * 64 + 40);
      assertThat(rgb[14 * 64 + 40] & 0xffffff).isEqualTo(0x20c040);
      engine.show(setup());
      assertThat(draw(engine, new Eye(camera, 1, false)).channel(40, 14, 1)).isZero();
    }
  }

  @Test
  void theSceneFollowsTheMouse() {
    Orbit level =
        new Orbit(new Vector3d(), new Vector3d(0, 0, 1), new Vector3d(0, -1, 0), 5, 0, false, null);
    Vector3d front = new Vector3d(0, 0, -1);
    int middle = 50 * 201 + 100;

    assertThat(pixel(level.panned(20 / 101.0, 10 / 101.0), new Vector3d()))
        .isEqualTo(middle + 10 * 201 + 20);
    assertThat(pixel(level.turned(level.target(), 0.3, 0), front) - middle).isBetween(1, 50);
    assertThat(pixel(level.turned(level.target(), 0, 0.3), front)).isGreaterThan(middle + 201);
    Orbit aside = level.panned(20 / 101.0, 0);
    assertThat(pixel(aside.zoomed(0.5, 20 / 101.0, 0), new Vector3d())).isEqualTo(middle + 20);
  }

  @Test
  void aStrayDoesNotSpoilTheFraming() {
    Random random = new Random(1);
    float[] values =
        Column.of(ScalarType.FLOAT32, 100, row -> row == 0 ? 1e6 : random.nextDouble()).toFloats();
    assertThat(
            Framing.opening(List.of(Placed.alone(cloud(new Vector3d(), values, values, values))))
                .distance())
        .isBetween(1.0, 4.0);
  }

  @Test
  void aFarBackdropIsNotFramed() {
    float[] x =
        Column.of(ScalarType.FLOAT32, 100, row -> (row % 2 * 2 - 1) * (row < 80 ? 1 : 100))
            .toFloats();
    Placed placed = Placed.alone(cloud(new Vector3d(), x, new float[100], new float[100]));
    assertThat(Framing.opening(List.of(placed)).distance()).isBetween(2.0, 25.0);
  }

  @Test
  void whatIsOrbitedAboutStaysWhereItIs() {
    Vector3d pivot = new Vector3d(1, 0.2, -0.5);
    assertThat(pixel(Orbit.START.turned(pivot, 0.7, 0.3), pivot))
        .isEqualTo(pixel(Orbit.START, pivot));
    assertThat(pixel(Orbit.START.focused(2), pivot)).isEqualTo(pixel(Orbit.START, pivot));
  }

  @Test
  void aSurveyOpensWithZUpAndItsTopViewHasNorthUp() {
    Random random = new Random(1);
    Supplier<float[]> wide =
        () -> Column.of(ScalarType.FLOAT32, 500, _ -> random.nextDouble(100)).toFloats();
    Orbit opened =
        Framing.opening(
            List.of(Placed.alone(cloud(new Vector3d(), wide.get(), wide.get(), new float[500]))));
    Eye top = opened.looking(new Vector3d(0, 0, -1)).eye(100, 100);

    assertThat(opened.up()).isEqualTo(new Vector3d(0, 0, 1));
    Vector3d northEast = top.project(new Vector3d(10, 10, 0).add(opened.target()));
    assertThat(northEast.x - 50).isPositive().isCloseTo(50 - northEast.y, within(0.01));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void passesAddUpToThePictureAndPickingAgreesWithIt(boolean orthographic) {
    Probe.Result gl = new GlProbe().run();
    TestNeeds.require(gl.works(), gl.summary());
    Random random = new Random(2);
    Supplier<float[]> axis =
        () -> Column.of(ScalarType.FLOAT32, 200_000, _ -> random.nextGaussian()).toFloats();
    Item item = Item.of("", cloud(new Vector3d(), axis.get(), axis.get(), axis.get()));
    Placed placed =
        new Placed(
            item.withColouring(new Ramp("x", -2, 2))
                .withHidden(Regions.range(item.points().table().column("y"), 0, 9)),
            new Similarity(0.5, new Quaterniond().rotateZ(1), new Vector3d(0.2, 0, 0)));
    Eye eye = Orbit.START.withOrthographic(orthographic).eye(300, 200);
    try (Engine engine = new Engine()) {
      engine.show(setup(placed));
      Picture whole = draw(engine, eye);
      ToDoubleFunction<Picture> drawn =
          picture -> (double) Arrays.stream(picture.rgb()).filter(rgb -> rgb != 0).count();

      assertThat(drawn.applyAsDouble(draw(engine, eye, 3, 3, false).orElseThrow()))
          .isEqualTo(drawn.applyAsDouble(whole));
      assertThat(
              drawn.applyAsDouble(draw(engine, eye, 1, 3, false).orElseThrow())
                  / drawn.applyAsDouble(whole))
          .isBetween(0.4, 0.9);
      assertThat(draw(engine, eye, 3, 3, true)).isEmpty();
      for (int u = 150; u < 190; u += 5) {
        Vector3d seen =
            eye.project(Picker.pick(List.of(placed), eye, u, 100, 1).orElseThrow().position());
        assertThat(whole.rgb()[((int) seen.y) * 300 + (int) seen.x]).isNotZero();
      }
    }
  }
}
