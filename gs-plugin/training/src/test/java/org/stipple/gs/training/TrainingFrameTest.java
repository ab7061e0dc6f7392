package org.stipple.gs.training;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.stipple.scene.Pose;
import org.stipple.scene.Similarity;

class TrainingFrameTest {
  @Test
  void aDriftAboutALineOfCamerasIsUndone() {
    List<Pose> poses =
        IntStream.of(-1, 0, 1)
            .mapToObj(k -> Pose.at(new Quaterniond().rotateY(0.01 * k), new Vector3d(0, 0, k)))
            .toList();
    TrainingFrame frame =
        new TrainingFrame(new Similarity(1, new Quaterniond(), new Vector3d()), poses);
    Similarity drift =
        new Similarity(
            1.03, new Quaterniond().rotateZ(0.2).rotateX(0.05), new Vector3d(0.1, 0.2, -0.1));

    Vector3d point = new Vector3d(2, -1, 3);
    assertThat(
            frame
                .toCapture(poses.stream().map(drift::apply).toList())
                .apply(drift.apply(point))
                .distance(point))
        .isLessThan(1e-4);
  }

  @Test
  void everyViewIsUsedOnceInEachRound() {
    Schedule schedule = new Schedule(Recipe.BA_GS.settings(10), 5, 1);
    List<List<Integer>> rounds =
        IntStream.range(0, 4)
            .mapToObj(
                round ->
                    IntStream.rangeClosed(1, 5)
                        .mapToObj(k -> schedule.step(5 * round + k).view())
                        .toList())
            .toList();
    assertThat(rounds)
        .allSatisfy(round -> assertThat(round).containsExactlyInAnyOrder(0, 1, 2, 3, 4));
    assertThat(Set.copyOf(rounds)).hasSizeGreaterThan(1);
  }
}
