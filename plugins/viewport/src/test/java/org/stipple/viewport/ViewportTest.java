package org.stipple.viewport;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Palette;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Pose;
import org.stipple.scene.Probe;
import org.stipple.scene.Projector;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.TestNeeds;

class ViewportTest {
  private static PointCloud cloud(Vector3dc origin, float[]... positions) {
    return new PointCloud(
        Table.ofRows(positions[0].length).withFloats(PointLayer.XYZ, positions), origin);
  }

  private static int pixel(Orbit orbit, Vector3dc point) {
    Projector projector = new Projector(orbit.camera(201, 101));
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
            cloud,
            new Matrix4d(),
            new Palette(
                "z", List.of(new Palette.Entry("none", 0), new Palette.Entry("one", 0x20c040))));
    Camera camera = new Camera(64, 48, 100, 100, 30, 20, Pose.at(new Quaterniond(), origin));

    try (Engine engine = new Engine()) {
      int[] rgb = engine.draw(List.of(placed), camera, new Engine.Look(0.01, 0, 1)).rgb();
      assertThat(IntStream.range(0, rgb.length).filter(i -> (rgb[i] & 0xffffff) != 0))
          .containsExactly(14 * 64 + 40);
      assertThat(rgb[14 * 64 + 40] & 0xffffff).isEqualTo(0x20c040);
      assertThat(engine.draw(List.of(), camera, new Engine.Look(0.01, 0, 1)).channel(40, 14, 1))
          .isZero();
    }
  }

  @Test
  void theSceneFollowsTheMouse() {
    Orbit level = new Orbit(new Vector3d(), new Vector3d(0, 0, 1), new Vector3d(0, -1, 0), 5);
    Vector3d front = new Vector3d(0, 0, -1);
    int middle = 50 * 201 + 100;

    assertThat(pixel(level.panned(20 / 101.0, 10 / 101.0), new Vector3d()))
        .isEqualTo(middle + 10 * 201 + 20);
    assertThat(pixel(level.turned(0.3, 0), front) - middle).isBetween(1, 50);
    assertThat(pixel(level.turned(0, 0.3), front)).isGreaterThan(middle + 201);
    Orbit aside = level.panned(20 / 101.0, 0);
    assertThat(pixel(aside.zoomed(0.5, 20 / 101.0, 0), new Vector3d())).isEqualTo(middle + 20);
  }

  @Test
  void aStrayDoesNotSpoilTheFraming() {
    Random random = new Random(1);
    float[] values =
        Column.of(ScalarType.FLOAT32, 100, row -> row == 0 ? 1e6 : random.nextDouble()).toFloats();
    assertThat(
            Orbit.framing(
                    List.of(
                        new Placed(
                            cloud(new Vector3d(), values, values, values), new Matrix4d(), null)))
                .distance())
        .isBetween(1.0, 4.0);
  }

  @Test
  void aFarBackdropIsNotFramed() {
    float[] x =
        Column.of(ScalarType.FLOAT32, 100, row -> (row % 2 * 2 - 1) * (row < 80 ? 1 : 100))
            .toFloats();
    Placed placed =
        new Placed(cloud(new Vector3d(), x, new float[100], new float[100]), new Matrix4d(), null);
    assertThat(Orbit.framing(List.of(placed)).distance()).isBetween(2.0, 25.0);
  }
}
