package org.stipple.scene;

import static org.assertj.core.api.Assertions.assertThat;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class GeometryTest {
  @Test
  void aCameraThatMovesWithTheWorldSeesTheSame() {
    Pose pose = Pose.lookingAt(new Vector3d(1, -2, -5), new Vector3d(), new Vector3d(0, -1, 0));
    Similarity map =
        new Similarity(3, new Quaterniond().rotateXYZ(0.3, -1, 2), new Vector3d(7, 8, 9));
    Vector3d point = new Vector3d(0.2, 0.4, -0.1);

    Vector3d before = pose.matrix().transformPosition(point, new Vector3d());
    Vector3d after = map.apply(pose).matrix().transformPosition(map.apply(point));
    assertThat(after.distance(before.mul(3))).isLessThan(1e-12);
    assertThat(map.then(map.inverse()).apply(point).distance(point)).isLessThan(1e-12);
  }

  @Test
  void aCameraLooksAlongZWithYDown() {
    Projector projector =
        new Projector(
            new Camera(
                10,
                10,
                10,
                10,
                5,
                5,
                Pose.lookingAt(new Vector3d(0, 0, -2), new Vector3d(), new Vector3d(0, -1, 0))));
    assertThat(projector.project(0.5, 0.7, 0)).isTrue();
    assertThat(projector.pixel()).isEqualTo(87);
    assertThat(projector.project(0, 0, -3)).isFalse();
  }

  @Test
  void aShrunkPixelIsTheMeanOfWhatItCovers() {
    assertThat(new Picture(3, 1, new int[] {0x000000, 0x300060, 0x00c000}).shrunk(2, 1).rgb())
        .containsExactly(0x100020, 0x108020);
  }
}
