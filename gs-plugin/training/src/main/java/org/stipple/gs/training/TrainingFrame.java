package org.stipple.gs.training;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.project.Added;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.Views;
import org.stipple.scene.Camera;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Pose;
import org.stipple.scene.Rows;
import org.stipple.scene.Similarity;
import org.stipple.scene.geometry.Registration;

/**
 * The frame that training works in, so that no result depends on the capture's unit or place: the
 * cameras' mean is the origin, and the median distance from there to the points is 1.
 *
 * @param fromCapture takes positions as the capture's columns have them into the frame
 * @param poses the views' first poses in the frame
 * @param landmarks a sample of the points in the frame. A run that was saved without them keeps the
 *     way back that it had
 */
record TrainingFrame(
    Similarity fromCapture, List<Pose> poses, @Added @Nullable List<Vector3dc> landmarks) {
  private static final int LANDMARKS = 500;

  /** Cameras that stand closer together than this say little about scale. */
  private static final double LEAST_SPREAD = 0.01;

  static TrainingFrame of(Capture capture) {
    List<Pose> poses =
        capture.views().cameras().stream().map(camera -> capture.local(camera).pose()).toList();
    Vector3d centre = meanCentre(poses);
    float[][] p = capture.points().positions();
    double distance =
        Percentiles.of(p[0].length, row -> centre.distance(p[0][row], p[1][row], p[2][row]), 0.5);
    double scale = distance > 0 ? 1 / distance : 1;
    Similarity map = new Similarity(scale, new Quaterniond(), centre.mul(-scale, new Vector3d()));
    return new TrainingFrame(
        map,
        poses.stream().map(map::apply).toList(),
        Arrays.stream(Rows.NONE.complement(p[0].length).sample(LANDMARKS))
            .<Vector3dc>mapToObj(row -> map.apply(new Vector3d(p[0][row], p[1][row], p[2][row])))
            .toList());
  }

  /**
   * The usual measure of a scene's size: 1.1 times the farthest camera's distance from their mean.
   */
  double spread() {
    return Math.max(
        LEAST_SPREAD,
        1.1 * poses.stream().mapToDouble(pose -> pose.centre().length()).max().orElseThrow());
  }

  /** The way back to the capture, for a scene that was trained with the refined cameras. */
  Similarity toCapture(Views views, List<Camera> refined) {
    Similarity back = undrift(refined.stream().map(Camera::pose).toList());
    if (landmarks == null) {
      return back.then(fromCapture.inverse());
    }
    List<Camera> given =
        IntStream.range(0, poses.size())
            .mapToObj(
                view ->
                    views
                        .list()
                        .get(view)
                        .camera()
                        .resized(refined.get(view).width(), refined.get(view).height())
                        .withPose(poses.get(view)))
            .toList();
    List<Camera> undrifted =
        refined.stream().map(camera -> camera.withPose(back.apply(camera.pose()))).toList();
    return back.then(Seating.of(given, undrifted, landmarks)).then(fromCapture.inverse());
  }

  /**
   * Refined poses drift as a whole, and this takes them as close as it can to the first ones.
   * Centres alone leave the turn about a line of cameras open, so the rotation also matches each
   * camera's axes, weighted as if they reached to the scene.
   */
  Similarity undrift(List<Pose> refined) {
    Vector3d mean = meanCentre(refined);
    Matrix3d correlation = new Matrix3d().zero();
    for (int view = 0; view < poses.size(); view++) {
      Registration.addOuter(
          correlation, poses.get(view).centre(), refined.get(view).centre().sub(mean));
      for (int axis = 0; axis < 3; axis++) {
        Vector3d unit = new Vector3d().setComponent(axis, 1);
        Registration.addOuter(
            correlation,
            poses.get(view).rotation().transformInverse(unit, new Vector3d()),
            refined.get(view).rotation().transformInverse(unit, new Vector3d()));
      }
    }
    Quaterniond rotation = Registration.nearestRotation(correlation);
    double along = LEAST_SPREAD * LEAST_SPREAD * poses.size();
    double squares = along;
    for (int view = 0; view < poses.size(); view++) {
      Vector3d moved = refined.get(view).centre().sub(mean).rotate(rotation);
      along += moved.dot(poses.get(view).centre());
      squares += moved.lengthSquared();
    }
    double scale = along > 0 ? along / squares : 1;
    return new Similarity(scale, rotation, mean.rotate(rotation).mul(-scale));
  }

  private static Vector3d meanCentre(List<Pose> poses) {
    Vector3d sum = new Vector3d();
    poses.forEach(pose -> sum.add(pose.centre()));
    return sum.div(poses.size());
  }
}
