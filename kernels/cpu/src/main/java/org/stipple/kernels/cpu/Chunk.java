package org.stipple.kernels.cpu;

import org.stipple.kernels.api.Layout;

/**
 * Splats are worked on in chunks. A chunk's state is one array, with {@link #ROWS} floats for each
 * of {@link Layout}'s planes. A worker's scratch array has the same form; these are its offsets.
 */
final class Chunk {
  static final int ROWS = 128;

  static final int POSITION = Layout.POSITION * ROWS;
  static final int SCALE = Layout.SCALE * ROWS;
  static final int ROTATION = Layout.ROTATION * ROWS;
  static final int OPACITY = Layout.OPACITY * ROWS;

  /** Scratch starts with the gradient of each parameter, at that parameter's own offset. */
  private static final int GRADIENTS_END = new Layout(3, true).parameters() * ROWS;

  /** The centre in the camera's frame (3). */
  static final int CAMERA = GRADIENTS_END;

  /** 1 / z, or 0 behind the near plane. */
  static final int INVERSE_Z = CAMERA + 3 * ROWS;

  /** x / z and y / z, limited (2). */
  static final int SLOPE = INVERSE_Z + ROWS;

  /** The centre in pixels, with pixel centres at whole numbers (2). */
  static final int CENTRE = SLOPE + 2 * ROWS;

  /** The splat's quaternion in the camera's frame (4). */
  static final int TURN = CENTRE + 2 * ROWS;

  /** 2 over the square of the quaternion's length. */
  static final int TURN_FACTOR = TURN + 4 * ROWS;

  /** The splat's three unit axes in the camera's frame, axis after axis (9). */
  static final int AXES = TURN_FACTOR + ROWS;

  /** The standard deviation along each axis (3). */
  static final int SIZE = AXES + 9 * ROWS;

  /** Each scaled axis on the screen, as x and y (6). */
  static final int SCREEN_AXES = SIZE + 3 * ROWS;

  /** The projected covariance's xx, xy, yy and determinant (4). */
  static final int COVARIANCE = SCREEN_AXES + 6 * ROWS;

  /**
   * a, b, c, with {@code u = a dx + b dy}, {@code v = c dy} and {@code u² + v² = K m²}; see {@link
   * Falloff} (3).
   */
  static final int WHITENING = COVARIANCE + 4 * ROWS;

  /** The exponential of minus the opacity's logit. */
  static final int ODDS = WHITENING + 3 * ROWS;

  /** The opacity, as {@link Falloff} wants it. */
  static final int LEVEL = ODDS + ROWS;

  /**
   * Half the width and height of the box in which alpha counts; NaN for a splat that is not drawn
   * (2).
   */
  static final int REACH = LEVEL + ROWS;

  /** The unit vector from the camera to the centre in the world, then 1 / distance (4). */
  static final int DIRECTION = REACH + 2 * ROWS;

  /** The harmonic basis along that direction (16). */
  static final int BASIS = DIRECTION + 4 * ROWS;

  static final int COLOUR = BASIS + 16 * ROWS;

  /** What the blend's backward pass found, in the order of {@link TileBlendBackward}'s sums (9). */
  static final int SUMS = COLOUR + 3 * ROWS;

  /** The gradient of the depth that the splat blends. */
  static final int D_DEPTH = SUMS + 9 * ROWS;

  /** 1 if the view drew the splat, else 0. */
  static final int DRAWN = D_DEPTH + ROWS;

  /** Gradients of what is named above (2, 2, 3, 3, 16). */
  static final int D_CENTRE = DRAWN + ROWS;

  static final int D_SLOPE = D_CENTRE + 2 * ROWS;
  static final int D_CAMERA = D_SLOPE + 2 * ROWS;
  static final int D_DIRECTION = D_CAMERA + 3 * ROWS;
  static final int D_BASIS = D_DIRECTION + 3 * ROWS;

  /** The gradient of a small turn of the splat about the camera's axes, then the world's (3, 3). */
  static final int TORQUE = D_BASIS + 16 * ROWS;

  static final int WORLD_TORQUE = TORQUE + 3 * ROWS;

  /** Each splat's share of the gradient of the view's exposure (3). */
  static final int D_EXPOSURE = WORLD_TORQUE + 3 * ROWS;

  /** Room for values that live within one stage (16). */
  static final int TEMP = D_EXPOSURE + 3 * ROWS;

  static final int SCRATCH_FLOATS = TEMP + 16 * ROWS;

  private Chunk() {}
}
