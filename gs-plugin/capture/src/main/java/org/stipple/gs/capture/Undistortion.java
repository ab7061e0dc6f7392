package org.stipple.gs.capture;

import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.Pose;

/**
 * Makes a photo into a pinhole's, of the same size and with the same principal point.
 *
 * @param camera the photo's own intrinsics, at any size
 * @param zoom the pinhole's focal lengths over those
 */
public record Undistortion(Distortion lens, Camera camera, double zoom) {
  /** A wider view would cost the middle too much of its detail. */
  private static final double WIDEST = 0.8;

  private static final double NARROWEST = 4;
  private static final int RAYS = 64;
  private static final int STEPS = 8;

  /** The widest that has no blank pixel, unless the lens folds the picture over. */
  public static Optional<Undistortion> of(Distortion lens, Camera camera) {
    Camera bare = camera.withPose(Pose.IDENTITY);
    return DoubleStream.iterate(WIDEST, zoom -> zoom < NARROWEST, zoom -> 1.002 * zoom)
        .mapToObj(zoom -> new Undistortion(lens, bare, zoom))
        .filter(Undistortion::isFull)
        .findFirst();
  }

  Picture apply(Picture photo) {
    int width = photo.width();
    Camera sized = camera.resized(width, photo.height());
    int[] rgb = new int[photo.rgb().length];
    IntStream.range(0, photo.height())
        .parallel()
        .forEach(
            y -> {
              Vector2d place = new Vector2d();
              for (int x = 0; x < width; x++) {
                source(sized, place.set(x + 0.5, y + 0.5));
                rgb[y * width + x] = photo.sample(place.x, place.y);
              }
            });
    return new Picture(width, photo.height(), rgb);
  }

  /** Moves a place in the pinhole's picture to where the photo has it. */
  private Vector2d source(Camera sized, Vector2d place) {
    return lens.bend(place.sub(sized.cx(), sized.cy()).div(zoom * sized.fx(), zoom * sized.fy()))
        .mul(sized.fx(), sized.fy())
        .add(sized.cx(), sized.cy());
  }

  /**
   * Goes from the principal point to the edge all around. A polynomial may turn back, and must not
   * have.
   */
  private boolean isFull() {
    Vector2d centre = new Vector2d(camera.cx(), camera.cy());
    for (int ray = 0; ray < 4 * RAYS; ray++) {
      double along = (double) Math.floorDiv(ray, 4) / (RAYS - 1);
      Vector2d edge =
          (ray % 4 < 2 ? new Vector2d(along, ray % 2) : new Vector2d(ray % 2, along))
              .mul(camera.width(), camera.height());
      double reached = -1;
      Vector2d place = new Vector2d();
      for (int step = 1; step <= STEPS; step++) {
        double distance =
            source(camera, centre.lerp(edge, (double) step / STEPS, place)).distance(centre);
        if (!(distance >= reached)) {
          return false;
        }
        reached = distance;
      }
      if (place.x < 0 || place.y < 0 || place.x > camera.width() || place.y > camera.height()) {
        return false;
      }
    }
    return true;
  }
}
