package org.stipple.gs.capture;

import org.jspecify.annotations.Nullable;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;

/**
 * A photo that exists on disk, and the camera that took it, at the photo's own size.
 *
 * @param depth what the reconstruction saw from this camera, where it saves that
 */
public record View(String name, Camera camera, Photo photo, @Nullable DepthMap depth) {
  /** The photo at the size of {@code camera().limitedTo(maxSize)}. */
  public Picture picture(int maxSize) {
    Camera small = camera.limitedTo(maxSize);
    return photo.read().shrunk(small.width(), small.height());
  }
}
