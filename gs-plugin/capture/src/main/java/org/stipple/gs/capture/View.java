package org.stipple.gs.capture;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Similarity;
import org.stipple.scene.StippleException;

/**
 * A photo, and the camera that took it, at the photo's own size.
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
            : whole();
    return source.shrunk(small.width(), small.height());
  }

  View mapped(Similarity map) {
    UnaryOperator<Camera> moved = one -> one.withPose(map.apply(one.pose()));
    DepthMap own = depth;
    return new View(
        name,
        moved.apply(camera),
        photo,
        own == null
            ? null
            : new DepthMap(
                moved.apply(own.camera()),
                Column.of(ScalarType.FLOAT32, own.z().length, i -> map.scale() * own.z()[i])
                    .toFloats()),
        held);
  }

  private Picture whole() {
    Picture picture = photo.read();
    if (picture.width() != camera.width() || picture.height() != camera.height()) {
      throw new StippleException(
          photo.file().path(),
          "it is "
              + picture.width()
              + "x"
              + picture.height()
              + " now, and its camera is for "
              + camera.width()
              + "x"
              + camera.height());
    }
    return picture;
  }
}
