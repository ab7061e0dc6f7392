// How far away the opaque things are. On an edge it is the far side, so that no background shows there.
#include SceneDepth.glsl

uniform mat4 unprojection;
uniform vec2 resolution;
uniform vec2 sceneResolution;

out vec4 fragment;

void main() {
  vec2 place = gl_FragCoord.xy / resolution;
  float depth = depthRange(ivec2(place * sceneResolution)).y;
  vec4 seen = unprojection * vec4(2.0 * vec3(place, depth) - 1.0, 1.0);
  fragment = vec4(depth < 1.0 ? -seen.z / seen.w : 1e30);
}
