package org.stipple.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.scene.mesh.Dropping;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.Unit;
import org.stipple.scene.select.Eye;
import org.stipple.scene.select.Picker;

class MeshEditsTest {
  private static final Item WALL = Item.of("wall", Quads.wall(-1, 3, 5, Finish.PLAIN));
  private static final Placed PLACED =
      new Placed(
          WALL, new Similarity(0.5, new Quaterniond().rotateY(0.3), new Vector3d(1e6, 0, 0)));

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPickLandsOnTheTriangleUnderTheCursor(boolean orthographic) {
    Eye eye =
        new Eye(
            new Camera(
                200, 100, 100, 100, 100, 50, Pose.at(new Quaterniond(), new Vector3d(1e6, 0, 0))),
            3,
            orthographic);
    Vector3d place = PLACED.toWorld().apply(new Vector3d(1, 0.5, 5));
    Vector3d pixel = eye.project(place);

    Picker.Hit hit = Picker.pick(List.of(PLACED), eye, pixel.x, pixel.y, 2).orElseThrow();

    assertThat(hit.position().distance(place)).isLessThan(1e-5);
    assertThat(
            Picker.normal(List.of(PLACED), eye, pixel.x, pixel.y, 2)
                .orElseThrow()
                .distance(new Vector3d(0, 0, -1).rotateY(0.3)))
        .isLessThan(1e-3);
    assertThat(Picker.pick(List.of(PLACED), eye, 5, 50, 2)).isEmpty();
  }

  @Test
  void aDroppedMeshStandsOnThePlaceAndFacesTheViewer() {
    Vector3d up = new Vector3d(0, -1, 0);
    Vector3d place = new Vector3d(4, 5, 6);
    Similarity map =
        PLACED
            .toWorld()
            .then(
                Dropping.onto(
                    PLACED, Dropping.standing(PLACED, up, new Vector3d(1, 0.2, 0)), up, place));

    assertThat(map.apply(new Vector3d(1, -100, 5)).distance(place)).isLessThan(1e-6);
    assertThat(map.apply(new Vector3d(1, 100, 6)).distance(4 - 0.5, 5 - 100, 6)).isLessThan(1e-6);
  }

  @Test
  void aUnitSetsTheScaleAndLeavesTheFoot() {
    Similarity map = PLACED.toWorld().then(Unit.INCHES.resize(PLACED));
    Vector3d foot = new Vector3d(1, -100, 5);

    assertThat(map.scale()).isCloseTo(0.0254, within(1e-12));
    assertThat(Unit.of(map)).contains(Unit.INCHES);
    assertThat(map.apply(foot).distance(PLACED.toWorld().apply(foot))).isLessThan(1e-6);
  }

  @Test
  void mergedMeshesStayWhereTheyWere() {
    Item copy = WALL.copy("copy");
    Scene scene =
        new Scene(
            List.of(
                Group.of("", List.of(WALL)).withTransform(Similarity.shift(new Vector3d(0, 0, 1))),
                Group.of("", List.of(copy))
                    .withTransform(Similarity.shift(new Vector3d(7, 0, 0)))));

    Layer merged = Edits.merge(scene, List.of(WALL, copy)).visible().getFirst().baked();

    assertThat(merged.bounds())
        .contains(new Bounds(new Vector3d(-1, -100, 5), new Vector3d(10, 100, 6)));
    assertThat(merged.counted()).isEqualTo("4 triangles");
  }
}
