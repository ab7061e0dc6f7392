// Projects and shades one splat for each fragment. Codec has the layout of the textures.
#include Ellipse.glsl

uniform usampler2D places;
uniform usampler2D shapes;
uniform usampler2D harmonics;
uniform usampler2D marks;
uniform mat4 toView;
uniform mat4 projection;
// In the splats' own frame: the eye with a w of 1, or without perspective the way to it with a w of 0.
uniform vec4 eye;
uniform vec2 resolution;
// A pixel's width, in those of the finished picture.
uniform float coarseness;
uniform vec2 slopeLimit;
uniform float near;
uniform int firstRow;
uniform bool rings;

layout(location = 0) out uvec4 first;
layout(location = 1) out uvec4 second;

#if DEGREE > 0
const int COEFFICIENTS = (DEGREE + 1) * (DEGREE + 1) - 1;

vec3 shade(ivec2 at, vec3 d) {
  float x = d.x, y = d.y, z = d.z;
  float basis[15] = float[](
      -0.48860251 * y, 0.48860251 * z, -0.48860251 * x,
      1.0925484 * x * y, -1.0925484 * y * z, 0.31539157 * (3.0 * z * z - 1.0), -1.0925484 * x * z,
      0.54627422 * (x * x - y * y),
      -0.59004359 * y * (3.0 * x * x - y * y), 2.8906114 * x * y * z, -0.4570458 * y * (5.0 * z * z - 1.0),
      0.37317633 * z * (5.0 * z * z - 3.0), -0.4570458 * x * (5.0 * z * z - 1.0),
      1.4453057 * z * (x * x - y * y), -0.59004359 * x * (x * x - 3.0 * y * y));
  uvec4 texels[3] = uvec4[](
      texelFetch(harmonics, ivec2(DEGREE * at.x, at.y), 0),
      texelFetch(harmonics, ivec2(DEGREE * at.x + min(1, DEGREE - 1), at.y), 0),
      texelFetch(harmonics, ivec2(DEGREE * at.x + DEGREE - 1, at.y), 0));
#define BYTE(n) float(bitfieldExtract(int(texels[(n) / 16][(n) / 4 % 4]), 8 * ((n) % 4), 8))
#define TERM(k) ((k) < COEFFICIENTS ? basis[k] * vec3(BYTE(3 + 3 * (k)), BYTE(4 + 3 * (k)), BYTE(5 + 3 * (k))) : vec3(0.0))
  vec3 steps = exp2(vec3(BYTE(0), BYTE(1), BYTE(2)) / 8.0 - 12.0);
  return steps.x * (TERM(0) + TERM(1) + TERM(2))
      + steps.y * (TERM(3) + TERM(4) + TERM(5) + TERM(6) + TERM(7))
      + steps.z * (TERM(8) + TERM(9) + TERM(10) + TERM(11) + TERM(12) + TERM(13) + TERM(14));
}
#endif

// The three axes of a splat, each as long as its standard deviation.
mat3 axesOf(uvec4 place, uvec4 shape) {
  vec2 middle = unpackUnorm2x16(shape.y);
  vec3 v = 1.5 * vec3(unpackUnorm2x16(shape.x), middle.x) - 0.75;
  float w = sqrt(1.0 - dot(v, v));
  vec3 size = exp(64.0 * vec3(unpackUnorm2x16(place.w).x, middle.y, unpackUnorm2x16(shape.z).x) - 40.0);
  mat3 turn = mat3(2.0 * w * w - 1.0) + 2.0 * outerProduct(v, v)
      + 2.0 * w * mat3(0.0, v.z, -v.y, -v.z, 0.0, v.x, v.y, -v.x, 0.0);
  return mat3(size.x * turn[0], size.y * turn[1], size.z * turn[2]);
}

void main() {
  first = second = uvec4(0u);
  ivec2 at = ivec2(gl_FragCoord.xy) - ivec2(0, firstRow);
  uvec4 place = texelFetch(places, at, 0);
  vec3 centre = uintBitsToFloat(place.xyz);
  vec4 seen = toView * vec4(centre, 1.0);
  Ellipse e;
  e.depth = -seen.z;
  float root = float(place.w >> 18) / 8192.0;
  e.colour.a = root * root;
#ifdef MARKS
  vec4 mark = unpackUnorm4x8(texelFetch(marks, at, 0).x).bgra;
  e.colour.a = mark.a == 1.0 ? 0.0 : e.colour.a;
#endif
  if (!(e.depth > near && e.colour.a > 1.0 / 255.0)) {
    return;
  }

  // The three axes on the screen, in pixels: their x, and their y.
  uvec4 shape = texelFetch(shapes, at, 0);
  vec4 clip = projection * seen;
  e.centre = clip.xy / clip.w;
  vec2 slope = eye.w * clamp(seen.xy / clip.w, -slopeLimit, slopeLimit);
  vec2 focal = vec2(projection[0][0], projection[1][1]) * resolution / (2.0 * clip.w);
  mat3 axes = mat3(toView) * axesOf(place, shape);
  vec3 x = focal.x * (vec3(1.0, 0.0, slope.x) * axes);
  vec3 y = focal.y * (vec3(0.0, 1.0, slope.y) * axes);
  vec3 z = vec3(0.0, 0.0, -1.0) * axes;

  // The lesser variance comes from the determinant, which as a sum of squares cannot cancel.
  float xx = dot(x, x), xy = dot(x, y), yy = dot(y, y);
  float spread = length(vec2((xx - yy) / 2.0, xy));
  float greater = (xx + yy) / 2.0 + spread;
  vec3 area = cross(x, y) * inversesqrt(max(greater, 1e-20));
  vec2 bare = vec2(greater, dot(area, area));
  vec2 along = xx >= yy ? vec2((xx - yy) / 2.0 + spread, xy) : vec2(xy, (yy - xx) / 2.0 + spread);
  e.along = spread > 1e-12 ? normalize(along / spread) * (along.x < 0.0 ? -1.0 : 1.0) : vec2(1.0, 0.0);

  // An antialiased splat fades as it is widened. So does any that is widened to a coarse pixel.
  uint antialiasing = (place.w >> 16) & 3u;
  float dilation = antialiasing == 2u ? 0.1 : 0.3;
  vec2 variance = bare + dilation;
  vec2 kept = (bare + (antialiasing == 0u ? dilation / (coarseness * coarseness) : 0.0)) / variance;
  e.colour.a *= sqrt(kept.x * kept.y);
  e.sigma = sqrt(variance);
  vec2 reach = sqrt(max(0.0, 2.0 * log(255.0 * e.colour.a)) * (vec2(xx, yy) + dilation));
  reach = rings ? 2.0 * sqrt(vec2(xx, yy) + dilation) : reach;
  if (!(reach.x > 0.0 && all(lessThan(abs(e.centre), 1.0 + 2.0 * reach / resolution)))) {
    return;
  }

  vec2 slant = vec2(dot(z, x), dot(z, y));
  e.thickness = max(length(z), 1e-30);
  e.tilt = vec2(dot(slant, e.along), dot(slant, vec2(-e.along.y, e.along.x))) / (e.sigma * e.thickness);

  e.colour.rgb = 16.0 * vec3(unpackUnorm2x16(shape.z).y, unpackUnorm2x16(shape.w)) - 4.0;
#if DEGREE > 0
  e.colour.rgb += shade(at, normalize(centre * eye.w - eye.xyz));
#endif
#ifdef MARKS
  e.colour.rgb = mix(max(e.colour.rgb, 0.0), mark.rgb, mark.a * 255.0 / 254.0);
#endif
  e.colour.a = rings ? RING : min(e.colour.a, RING - 0.01);
  packEllipse(e, first, second);
}
