// Draws each splat as the smallest rectangle around the ellipse in which its alpha counts.
#include Ellipse.glsl

uniform usamplerBuffer order;
uniform usampler2D firsts;
uniform usampler2D seconds;
uniform int firstPage;
uniform vec2 resolution;
uniform mat4 projection;
// The share of a splat's peak at which it is cut off, if its alpha still counts there.
uniform float trim;

// The offset from the centre, in standard deviations.
out vec2 offset;
flat out vec4 colour;
#ifdef WALLS
// The depth of the splat's middle along this pixel's ray, and how far before and behind that it reaches.
out float middle;
flat out float extent;
#endif
#ifdef DEPTH
flat out float nearness;
#endif

void main() {
  uint index = texelFetch(order, (firstPage + gl_InstanceID) * ROW + (gl_VertexID >> 2)).x;
  ivec2 at = index == NONE ? ivec2(0) : ivec2(index % uint(ROW), index / uint(ROW));
  Ellipse e = unpackEllipse(texelFetch(firsts, at, 0), texelFetch(seconds, at, 0));
  float radius = e.colour.a == RING ? 2.0 : sqrt(2.0 * log(max(1.0, e.colour.a / max(1.0 / 255.0, trim * min(e.colour.a, 1.0)))));
  offset = vec2(2 * (gl_VertexID & 1) - 1, (gl_VertexID & 2) - 1) * radius;
  vec2 pixels = offset.x * e.sigma.x * e.along + offset.y * e.sigma.y * vec2(-e.along.y, e.along.x);
  gl_Position = index == NONE || radius == 0.0 ? vec4(2.0, 2.0, 0.0, 1.0) : vec4(e.centre + 2.0 * pixels / resolution, 0.0, 1.0);
  colour = e.colour;
#ifdef WALLS
  middle = e.depth + e.thickness * dot(e.tilt, offset);
  extent = 2.0 * e.thickness * sqrt(max(0.01, 1.0 - dot(e.tilt, e.tilt)));
#endif
#ifdef DEPTH
  // One less the depth buffer's value, in a form that does not cancel far away.
  vec4 farLess = (transpose(projection)[3] - transpose(projection)[2]) / 2.0;
  nearness = (farLess.w - farLess.z * e.depth) / (projection[3][3] - projection[2][3] * e.depth);
#endif
}
