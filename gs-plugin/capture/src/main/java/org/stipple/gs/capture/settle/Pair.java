package org.stipple.gs.capture.settle;

import java.util.List;
import java.util.stream.Stream;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.Photo;
import org.stipple.gs.capture.layout.Shot;
import org.stipple.scene.Picture;

/**
 * A camera and its photo.
 *
 * @param photo turned as the tool is known to turn it
 * @param size that of the file's pixels
 */
record Pair(String name, Shot shot, Photo photo, Pictures.Size size) {
  private static final int PREVIEW_SIDE = 1024;

  static Pair of(String name, Shot shot, Photo photo) {
    return new Pair(name, shot, photo, Pictures.size(photo.file()));
  }

  /** The file's pixels, thinned if they are many. */
  Picture preview() {
    return Pictures.read(
        photo.file(), Math.ceilDiv(Math.max(size.width(), size.height()), PREVIEW_SIDE));
  }

  Pair with(Shot next) {
    return new Pair(name, next, photo, size);
  }

  Photo turned(int orientation) {
    return new Photo(photo.file(), orientation);
  }

  /** The orientations that a tool may have seen it in without anybody turning it by hand. */
  List<Photo> readings() {
    return Stream.of(photo.orientation(), Photo.upright(photo.file()).orientation(), 1)
        .distinct()
        .map(this::turned)
        .toList();
  }
}
