package org.stipple.scene.view;

import java.util.Optional;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;

/**
 * A finished picture.
 *
 * @param picture each pixel's top byte is how much is covered, and the colours are premultiplied by
 *     it
 * @param depth if it was asked for, each pixel's distance along the camera's axis, and 0 where
 *     there is nothing
 */
public record Still(Picture picture, Optional<Column> depth) {
  /** The most pixels a side. */
  public static final int LARGEST = 32_768;
}
