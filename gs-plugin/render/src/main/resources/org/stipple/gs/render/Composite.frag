// Lays the blended splats over the scene, or with SURFACE writes where they are mostly opaque.
#include SceneDepth.glsl

uniform sampler2D splats;
uniform sampler2D nearness;
uniform sampler2D scene;
uniform vec4 viewport;

out vec4 fragment;

vec3 encode(vec3 light) {
  return mix(12.92 * light, 1.055 * pow(max(light, 0.0), vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308)));
}

vec3 decode(vec3 value) {
  return mix(value / 12.92, pow((max(value, 0.0) + 0.055) / 1.055, vec3(2.4)), greaterThan(value, vec3(0.04045)));
}

void main() {
  vec2 pixel = gl_FragCoord.xy - viewport.xy;
#ifdef COARSE
  fragment = texture(splats, pixel / viewport.zw);
#else
  fragment = texelFetch(splats, ivec2(pixel), 0);
#endif

#if defined(SURFACE) || SAMPLES > 1
  vec2 sums = texture(nearness, pixel / viewport.zw).rg;
  float depth = 1.0 - sums.x / max(sums.y, 1e-6);
#endif
#ifdef SURFACE
  if (fragment.a < 0.5) {
    discard;
  }
  gl_FragDepth = depth;
#elif SAMPLES > 1
  // The splats were drawn for the far side of an edge. The depth test keeps them off its near side.
  vec2 range = depthRange(ivec2(pixel));
  gl_FragDepth = depth > range.x && range.y - range.x > (depth - range.x) / 2.0 ? min(depth, range.y - 2e-7) : 0.0;
#endif

#ifdef LINEAR
  // What must be added, in linear light, to give what blending sRGB values would.
  vec3 behind = texelFetch(scene, ivec2(pixel), 0).rgb;
  float through = 1.0 - fragment.a;
  fragment.rgb = fragment.a > 0.0 ? decode(fragment.rgb + through * encode(behind)) - through * behind : vec3(0.0);
#endif
}
