package org.stipple.gs.stereo;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Pose;
import org.stipple.scene.ScalarType;

/** A mottled card at a depth of 1 before a mottled wall at a depth of 2, and photos of them. */
final class Room {
  static final double CARD = 1;
  static final double WALL = 2;

  private static final double HALF_CARD = 0.2;
  private static final int GRID = 64;
  private static final double[] MOTTLE = new Random(1).doubles(GRID * GRID).toArray();

  private Room() {}

  static List<Camera> cameras() {
    return IntStream.range(0, 5)
        .mapToObj(k -> new Vector3d(0.15 * (k - 2), 0.1 * (k % 2), 0))
        .map(
            eye ->
                new Camera(
                    240,
                    180,
                    240,
                    240,
                    120,
                    90,
                    Pose.lookingAt(eye, new Vector3d(0, 0, 1.5), new Vector3d(0, -1, 0))))
        .toList();
  }

  static Picture photo(Camera camera) {
    return new Picture(
        camera.width(),
        camera.height(),
        IntStream.range(0, camera.width() * camera.height())
            .map(pixel -> colour(hit(camera, pixel)))
            .toArray());
  }

  static Drawn drawn(Camera full) {
    Camera camera = full.limitedTo(Drawn.SIZE);
    Column depth =
        Column.of(
            ScalarType.FLOAT32,
            camera.width() * camera.height(),
            pixel -> camera.pose().matrix().transformPosition(hit(camera, pixel)).z);
    return new Drawn(camera, photo(full).shrunk(camera.width(), camera.height()), depth.toFloats());
  }

  /** Points all over the card, then the given ones. The wall has none. */
  static PointCloud cloud(Vector3d... others) {
    Seeds seeds = new Seeds();
    Random random = new Random(2);
    Stream.concat(
            Stream.generate(
                    () ->
                        new Vector3d(
                            random.nextDouble(-HALF_CARD, HALF_CARD),
                            random.nextDouble(-HALF_CARD, HALF_CARD),
                            CARD))
                .limit(2000),
            Stream.of(others))
        .forEach(point -> seeds.add(point, colour(point), 0));
    return seeds.cloud();
  }

  private static Vector3d hit(Camera camera, int pixel) {
    Vector3d eye = camera.pose().centre();
    Vector3d ray =
        camera
            .pose()
            .rotation()
            .transformInverse(
                camera.ray(
                    pixel % camera.width() + 0.5, Math.floorDiv(pixel, camera.width()) + 0.5));
    Vector3d card = eye.fma((CARD - eye.z) / ray.z, ray, new Vector3d());
    return Math.max(Math.abs(card.x), Math.abs(card.y)) < HALF_CARD
        ? card
        : eye.fma((WALL - eye.z) / ray.z, ray);
  }

  private static int colour(Vector3d point) {
    double x = point.x / point.z;
    double y = point.y / point.z;
    double grey = 0.5 * mottle(13 * x, 13 * y) + 0.5 * mottle(47 * x, 47 * y);
    return Picture.pack(grey, grey, point.z < 1.5 ? 0.9 : 0.1);
  }

  private static double mottle(double x, double y) {
    double sum = 0;
    for (int k = 0; k < 4; k++) {
      int column = (int) Math.floor(x) + k % 2;
      int row = (int) Math.floor(y) + k / 2;
      sum +=
          (1 - Math.abs(x - column))
              * (1 - Math.abs(y - row))
              * MOTTLE[Math.floorMod(row, GRID) * GRID + Math.floorMod(column, GRID)];
    }
    return sum;
  }
}
