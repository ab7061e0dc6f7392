package org.stipple.kernels.api;

/**
 * A pinhole's intrinsics in pixels, whose centres lie at +0.5. Splats at depths up to {@code near}
 * are not drawn.
 */
public record Lens(int width, int height, float fx, float fy, float cx, float cy, float near) {}
