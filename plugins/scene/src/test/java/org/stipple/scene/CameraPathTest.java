package org.stipple.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.CameraPath;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Keyframe;
import org.stipple.scene.view.Orbit;

class CameraPathTest {
  private static final Eye START = Orbit.START.eye(160, 90);

  @Test
  void aTurntableIsAnEvenCircleThatDoesNotRepeatItsFirstFrame() {
    List<Keyframe> frames = CameraPath.turntable(START, Orbit.START.up()).lasting(4).frames(25);

    assertThat(frames).hasSize(100);
    for (int k = 0; k < frames.size(); k++) {
      assertThat(frames.get(k).target().length()).isLessThan(1e-9);
      assertThat(frames.get(k).pose().centre().y)
          .isCloseTo(START.camera().pose().centre().y, within(1e-9));
      assertThat(Math.toDegrees(frames.get(k).pose().angleTo(frames.get((k + 1) % 100).pose())))
          .isCloseTo(3.6, within(0.06));
    }
  }

  @Test
  void aPathMeetsItsKeyframesAndNeverJumps() {
    Random random = new Random(3);
    List<Keyframe> keys =
        IntStream.range(0, 6)
            .mapToObj(
                k ->
                    Keyframe.of(
                        k + random.nextDouble(0.7),
                        Orbit.START
                            .turned(new Vector3d(1), random.nextDouble(6), random.nextDouble())
                            .zoomed(random.nextDouble(0.5, 2), 0, 0)
                            .eye(160, 90)))
            .toList();
    for (boolean loops : new boolean[] {false, true}) {
      CameraPath path = new CameraPath(keys.reversed(), loops);
      keys.forEach(
          key ->
              assertThat(path.at(key.seconds()).pose().centre().distance(key.pose().centre()))
                  .isLessThan(1e-9));
      List<Keyframe> frames = path.frames(1000);
      for (int k = 1; k < frames.size(); k++) {
        assertThat(frames.get(k).pose().centre().distance(frames.get(k - 1).pose().centre()))
            .isLessThan(0.2);
      }
    }
  }

  @Test
  void camerasThatLookDownFromOneSideStillGiveTheTrueWayUp() {
    Vector3d up = new Vector3d(0.2, -1, 0.1).normalize();
    List<Camera> cameras =
        IntStream.range(0, 9)
            .mapToObj(
                k ->
                    START
                        .camera()
                        .withPose(
                            Pose.lookingAt(
                                Orbit.frontOf(up).rotateAxis(0.25 * k, up.x, up.y, up.z).add(up),
                                new Vector3d(),
                                up)))
            .toList();

    assertThat(
            Framing.opening(List.of(Placed.alone(Quads.wall(-1, 1, 0, Finish.PLAIN))), cameras)
                .up()
                .angle(up))
        .isLessThan(0.05);
  }
}
