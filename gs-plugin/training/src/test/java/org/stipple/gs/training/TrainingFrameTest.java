package org.stipple.gs.training;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.stipple.scene.Camera;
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
        new TrainingFrame(new Similarity(1, new Quaterniond(), new Vector3d()), poses, null);
    Similarity drift =
        new Similarity(
            1.03, new Quaterniond().rotateZ(0.2).rotateX(0.05), new Vector3d(0.1, 0.2, -0.1));

    Vector3d point = new Vector3d(2, -1, 3);
    assertThat(
            frame
                .undrift(poses.stream().map(drift::apply).toList())
                .apply(drift.apply(point))
                .distance(point))
        .isLessThan(1e-4);
  }

  @Test
  void aSceneThatCameNearerAsItsCamerasTurnedInIsPutBack() {
    List<Camera> given = row(1);
    List<Camera> refined = new ArrayList<>(row(0.97));
    // One camera is simply wrong.
    refined.set(
        1,
        refined.get(1).withPose(refined.get(1).pose().nudged(new double[] {0, 0, 0, 0.05, 0, 0})));
    Random random = new Random(1);
    List<Vector3dc> wall =
        Stream.<Vector3dc>generate(
                () ->
                    new Vector3d(random.nextDouble(-0.3, 0.3), random.nextDouble(-0.3, 0.3), 0.97))
            .limit(200)
            .toList();

    Similarity seating = Seating.of(given, refined, wall);

    assertThat(seating.apply(new Vector3d(0, 0, 0.97)).distance(0, 0, 1)).isLessThan(0.003);
    assertThat(Seating.of(given, given, wall).apply(wall.getFirst()).distance(wall.getFirst()))
        .isLessThan(1e-12);
    assertThat(Seating.of(given, refined, List.of()).isIdentity()).isTrue();
  }

  /** Cameras side by side, which look at one point so far ahead. */
  private static List<Camera> row(double ahead) {
    return IntStream.rangeClosed(-3, 3)
        .mapToObj(
            k ->
                new Camera(
                    400,
                    300,
                    400,
                    400,
                    200,
                    150,
                    Pose.lookingAt(
                        new Vector3d(0.05 * k, 0, 0),
                        new Vector3d(0, 0, ahead),
                        new Vector3d(0, -1, 0))))
        .toList();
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
