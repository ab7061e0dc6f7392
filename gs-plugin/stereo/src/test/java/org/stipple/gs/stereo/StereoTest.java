package org.stipple.gs.stereo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Projector;

class StereoTest {
  private static final List<Camera> CAMERAS = Room.cameras();
  private static final List<Picture> PHOTOS = CAMERAS.stream().map(Room::photo).toList();
  private static final StereoSettings FIXED = new StereoSettings(false, false, true, true);
  private static final StereoSettings ADJUSTED = new StereoSettings(true, true, true, true);

  private static Stereo match(List<Camera> cameras, PointCloud cloud, StereoSettings settings) {
    return Stereo.match(cameras, PHOTOS, cloud, settings, Progress.NONE);
  }

  private static double share(float[] values, DoublePredicate test) {
    return IntStream.range(0, values.length).filter(k -> test.test(values[k])).count()
        / (double) values.length;
  }

  @Test
  void theWallThatTheCloudMissesIsFilledAtItsDepthAndStraysGo() {
    PointCloud cloud = Room.cloud(new Vector3d(0.05, 0, 0.7), new Vector3d(0.5, 0, 1.4));
    PointCloud filled = match(CAMERAS, cloud, FIXED).filled(Progress.NONE);
    float[] z = filled.positions()[2];
    assertThat(share(z, depth -> Math.abs(depth - Room.WALL) < 0.1)).isGreaterThan(0.5);
    assertThat(
            share(
                z,
                depth -> Math.abs(depth - Room.WALL) < 0.1 || Math.abs(depth - Room.CARD) < 0.05))
        .isGreaterThan(0.9);
    assertThat(z).doesNotContain(0.7f, 1.4f);
    assertThat(share(z, depth -> depth == Room.CARD) * z.length).isGreaterThan(1900);
  }

  @Test
  void aTurnedCameraIsTurnedBack() {
    List<Camera> cameras = new ArrayList<>(CAMERAS);
    Camera right = CAMERAS.get(1);
    cameras.set(1, right.withPose(right.pose().nudged(new double[] {0, 0, 0, 0.004, 0, 0.01})));
    List<Camera> adjusted = match(cameras, Room.cloud(), ADJUSTED).cameras();
    assertThat(adjusted.get(1).pose().angleTo(right.pose())).isLessThan(0.004);
    assertThat(match(cameras, Room.cloud(), FIXED).cameras()).isEqualTo(cameras);
  }

  @Test
  void aWrongFocalLengthMovesTowardsTheRightOneAndTheirMeanStays() {
    List<Camera> cameras = new ArrayList<>(CAMERAS);
    cameras.set(2, CAMERAS.get(2).zoomed(1.01));
    List<Camera> adjusted = match(cameras, Room.cloud(), ADJUSTED).cameras();
    assertThat(adjusted.get(2).fx()).isBetween(240.0, 242.0);
    assertThat(adjusted.stream().mapToDouble(Camera::fx).average().orElseThrow())
        .isCloseTo(240.48, within(0.01));
  }

  @Test
  void theShellSurroundsTheCamerasAndHidesNothingInAnyPhoto() {
    List<Drawn> drawn = CAMERAS.stream().map(Room::drawn).toList();
    float[][] shell = match(CAMERAS, Room.cloud(), FIXED).depths().shell(drawn).positions();
    assertThat(share(shell[2], z -> z < 0)).isPositive();
    assertThat(share(shell[2], z -> z > 1.5 && z < 4)).isGreaterThan(0.3);
    for (Drawn view : drawn) {
      Projector projector = new Projector(view.camera());
      assertThat(IntStream.range(0, shell[0].length))
          .noneMatch(
              row ->
                  projector.project(shell, row)
                      && projector.depth() < view.depth()[projector.pixel()]);
    }
  }

  @Test
  void aPhotoOfSomethingElseHasNoOverlap() {
    List<Drawn> drawn = new ArrayList<>(CAMERAS.stream().map(Room::drawn).toList());
    Drawn last = drawn.removeLast();
    drawn.add(new Drawn(last.camera(), new Picture(96, 72, new int[96 * 72]), last.depth()));
    assertThat(Overlap.of(2, drawn)).isGreaterThan(0.9);
    assertThat(Overlap.of(4, drawn)).isLessThan(0.05);
  }

  @ParameterizedTest
  @CsvSource({"1, 240", "3, 240", "3, 1"})
  void blankTinyOrLonePhotosGiveFinitePoints(int count, int size) {
    List<Camera> cameras =
        CAMERAS.stream().limit(count).map(camera -> camera.limitedTo(size)).toList();
    Picture blank =
        new Picture(size, cameras.getFirst().height(), new int[size * cameras.getFirst().height()]);
    Stereo stereo =
        Stereo.match(
            cameras, Collections.nCopies(count, blank), Room.cloud(), ADJUSTED, Progress.NONE);
    for (PointCloud points :
        List.of(
            stereo.filled(Progress.NONE),
            stereo.depths().shell(cameras.stream().map(Room::drawn).toList()))) {
      assertThat(IntStream.range(0, points.count()))
          .isNotEmpty()
          .allMatch(points.finiteIn(PointLayer.XYZ)::test);
    }
  }
}
