package org.stipple.gs.render;

import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/**
 * How a frame is projected.
 *
 * @param near splats behind the eye are left out, even where other things are not, since a backdrop
 *     there would cover all
 * @param slopeLimit how far off the axis, over its depth, a splat's shape follows its place
 * @param coarseness a pixel's width, in those of the viewport
 */
record Optics(
    Matrix4fc projection, float near, Vector2fc slopeLimit, int width, int height, int coarseness) {
  /** That of splat trainers, in widths of the picture. */
  private static final float SLOPE_LIMIT = 0.65f;

  /** The viewport may be one tile of a picture that is so many times as wide and as high. */
  static Optics of(
      com.jme3.renderer.Camera camera, int width, int height, float across, float down) {
    Matrix4f projection = matrix(camera.getProjectionMatrix());
    return new Optics(
        projection,
        Math.max(0, camera.getFrustumNear()),
        new Vector2f(across / Math.abs(projection.m00()), down / Math.abs(projection.m11()))
            .mul(2 * SLOPE_LIMIT),
        width,
        height,
        1);
  }

  static Matrix4f matrix(com.jme3.math.Matrix4f engines) {
    float[] values = new float[16];
    engines.get(values, false);
    return new Matrix4f().set(values);
  }

  boolean isPerspective() {
    return projection.m33() == 0;
  }

  Optics coarser(int times) {
    return new Optics(
        projection,
        near,
        slopeLimit,
        Math.ceilDiv(width, times),
        Math.ceilDiv(height, times),
        times * coarseness);
  }
}
