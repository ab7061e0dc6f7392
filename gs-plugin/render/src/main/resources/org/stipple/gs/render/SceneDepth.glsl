// The copy of the scene's depth buffer.
#if SAMPLES > 1
uniform sampler2DMS sceneDepth;
#else
uniform sampler2D sceneDepth;
#endif

// The least and the greatest of a pixel's samples.
vec2 depthRange(ivec2 pixel) {
  vec2 range = vec2(1.0, 0.0);
  for (int k = 0; k < SAMPLES; k++) {
    float depth = texelFetch(sceneDepth, pixel, k).r;
    range = vec2(min(range.x, depth), max(range.y, depth));
  }
  return range;
}
