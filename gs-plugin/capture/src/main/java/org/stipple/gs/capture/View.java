package org.stipple.gs.capture;

import org.jspecify.annotations.Nullable;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;

/**
 * A photo that exists on disk, and the camera that took it, at the photo's own size.
 *
 * @param depth what the reconstruction saw from this camera, where it saves that
 * @param held the photo at some size, if it has been read already
 */
public record View(
    String name, Camera camera, Photo photo, @Nullable DepthMap depth, @Nullable Picture held) {
  public View(String name, Camera camera, Photo photo, @Nullable DepthMap depth) {
    this(name, camera, photo, depth, null);
  }

  /** The same view, which gives its picture up to this size without decoding the file again. */
  public View holding(int maxSize) {
    return new View(name, camera, photo, depth, picture(maxSize));
  }

  /** The photo at the size of {@code camera().limitedTo(maxSize)}. */
  public Picture picture(int maxSize) {
    Camera small = camera.limitedTo(maxSize);
    Picture source =
        held != null && held.width() >= small.width() && held.height() >= small.height()
            ? held
            : photo.read();
    return source.shrunk(small.width(), small.height());
  }
}
