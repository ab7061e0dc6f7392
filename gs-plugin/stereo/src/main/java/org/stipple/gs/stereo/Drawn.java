package org.stipple.gs.stereo;

import org.stipple.scene.Camera;
import org.stipple.scene.Picture;

/**
 * A photo as trained splats show it, at a small size.
 *
 * @param depth the camera z of each pixel, row after row; NaN where the splats show next to nothing
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is passed on, never compared.
public record Drawn(Camera camera, Picture photo, float[] depth) {
  /** The longer side that is enough for the shell and for the overlap. */
  public static final int SIZE = 96;
}
