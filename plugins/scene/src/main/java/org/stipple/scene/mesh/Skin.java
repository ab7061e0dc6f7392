package org.stipple.scene.mesh;

import org.stipple.scene.Picture;

/**
 * A texture.
 *
 * @param picture each pixel's top byte is its opacity, by which the colours are not multiplied
 * @param smooth whether it is interpolated from near by
 */
public record Skin(Picture picture, Wrap across, Wrap down, boolean smooth) {
  /** What lies beyond an edge. */
  public enum Wrap {
    REPEAT,
    MIRROR,
    CLAMP
  }
}
