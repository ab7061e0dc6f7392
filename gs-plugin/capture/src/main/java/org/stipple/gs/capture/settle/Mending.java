package org.stipple.gs.capture.settle;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.stipple.gs.capture.layout.Shot;
import org.stipple.scene.Camera;
import org.stipple.scene.Pose;

/** A way in which exporters get cameras wrong, undone. */
record Mending(
    boolean scalarLast, boolean flippedFirst, boolean inverted, boolean flipped, boolean resized) {
  static final Mending NONE = new Mending(false, false, false, false, false);

  /** Every other one, with the fewest changes first. */
  static List<Mending> all() {
    return IntStream.range(1, 32)
        .boxed()
        .sorted(Comparator.comparingInt(Integer::bitCount))
        .map(
            bits ->
                new Mending(
                    (bits & 8) != 0,
                    (bits & 16) != 0,
                    (bits & 1) != 0,
                    (bits & 2) != 0,
                    (bits & 4) != 0))
        .filter(mending -> mending.inverted || !mending.flippedFirst)
        .toList();
  }

  /** A depth map would no longer go with it. */
  Shot apply(Shot shot) {
    if (equals(NONE)) {
      return shot;
    }
    Camera camera = shot.camera();
    Pose pose = camera.pose();
    Quaterniondc q = pose.rotation();
    pose =
        scalarLast
            ? new Pose(new Quaterniond(q.w(), q.x(), q.y(), q.z()), pose.translation())
            : pose;
    pose = flippedFirst ? pose.flipped() : pose;
    pose = inverted ? pose.inverse() : pose;
    pose = flipped ? pose.flipped() : pose;
    if (resized && isOffCentre(camera)) {
      camera =
          camera.framed((int) Math.ceil(2 * camera.cx()), (int) Math.ceil(2 * camera.cy()), 0, 0);
    }
    return new Shot(shot.name(), camera.withPose(pose), shot.lens(), shot.own(), null, shot.mask());
  }

  /** What was taken otherwise than the format says. */
  String words(boolean cameraToWorld) {
    List<String> parts = new ArrayList<>();
    if (inverted) {
      parts.add(
          cameraToWorld
              ? "the poses as world-to-camera, not camera-to-world"
              : "the poses as camera-to-world, not world-to-camera");
    }
    if (flipped != flippedFirst) {
      parts.add("the cameras' y and z as reversed, as between OpenGL and OpenCV");
    }
    if (scalarLast) {
      parts.add("the quaternions as x y z w");
    }
    if (resized) {
      parts.add("the intrinsics as those of a picture whose middle is their principal point");
    }
    return String.join(", and ", parts);
  }

  static boolean isOffCentre(Camera camera) {
    return DoubleStream.of(camera.cx() / camera.width(), camera.cy() / camera.height())
        .allMatch(share -> share > 0.01 && share < 20 && Math.abs(share - 0.5) > 0.05);
  }
}
