package org.stipple.gs.capture.layout;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleBiFunction;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stipple.gs.capture.DepthMap;
import org.stipple.gs.capture.Distortion;
import org.stipple.gs.capture.Photo;
import org.stipple.scene.Camera;
import org.stipple.scene.Pose;

/**
 * A camera as a tool's files give it.
 *
 * @param name its photo's, within the folder of photos
 * @param own the picture that the network saw, where the files hold that
 * @param mask where the files name one
 */
public record Shot(
    String name,
    Camera camera,
    Distortion lens,
    @Nullable Photo own,
    @Nullable DepthMap depth,
    @Nullable Path mask) {
  private static final int MAX_SIDE = 1 << 15;

  static Shot of(String name, Camera camera) {
    return new Shot(name, camera, Distortion.NONE, null, null, null);
  }

  /** A name for one of a number of shots that have none, which sorts in their order. */
  static String numbered(int index, int count) {
    return String.format(Locale.ROOT, "%0" + Integer.toString(count - 1).length() + "d.png", index);
  }

  /**
   * The pose of a matrix, by row and column, whose first three columns are a rotation at any scale.
   */
  static Pose pose(ToDoubleBiFunction<Integer, Integer> matrix, String name) throws IOException {
    Vector3d[] columns = new Vector3d[4];
    Arrays.setAll(
        columns,
        c ->
            new Vector3d(
                matrix.applyAsDouble(0, c),
                matrix.applyAsDouble(1, c),
                matrix.applyAsDouble(2, c)));
    Matrix3d turn =
        new Matrix3d(columns[0].normalize(), columns[1].normalize(), columns[2].normalize());
    if (!(turn.determinant() > 0.99) || !columns[3].isFinite()) {
      throw new IOException("the pose of " + name + " is not a rotation and a finite translation");
    }
    return new Pose(turn.getNormalizedRotation(new Quaterniond()).normalize(), columns[3]);
  }

  /** A camera, unless no picture could have these numbers. */
  static Camera camera(
      String name,
      double width,
      double height,
      double fx,
      double fy,
      double cx,
      double cy,
      Pose pose)
      throws IOException {
    if (!(fx > 0 && fy > 0) || !Double.isFinite(fx + fy + cx + cy)) {
      throw new IOException(name + " has impossible parameters " + List.of(fx, fy, cx, cy));
    }
    if (!(Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_SIDE)) {
      throw new IOException(
          String.format(
              Locale.ROOT,
              "%s is %.0fx%.0f, and a side may have 1 to %d pixels",
              name,
              width,
              height,
              MAX_SIDE));
    }
    return new Camera((int) Math.round(width), (int) Math.round(height), fx, fy, cx, cy, pose);
  }

  /** The same, with its principal point in the middle. */
  static Camera centred(String name, double width, double height, double focal, Pose pose)
      throws IOException {
    return camera(name, width, height, focal, focal, width / 2, height / 2, pose);
  }

  public Shot withCamera(Camera next) {
    return new Shot(name, next, lens, own, depth, mask);
  }

  Shot seeing(@Nullable Photo picture, @Nullable DepthMap map) {
    return new Shot(name, camera, lens, picture, map, mask);
  }
}
