// A splat on the screen, as two texels. The first has the centre, the depth, and the direction with
// the opacity, and is all 0 for a splat that is not seen. OpenGL 4.1 cannot pack half floats.
struct Ellipse {
  vec2 centre; // In normalised device coordinates.
  float depth;
  vec2 along; // The longer axis, of unit length, with x not negative.
  vec2 sigma; // In pixels.
  vec4 colour; // An opacity of RING asks for the outline.
  float thickness; // The standard deviation in depth.
  vec2 tilt; // The change of depth for one sigma along each axis, in thicknesses.
};

const float RING = 4.0;
const float BRIGHTEST = 8.0;

// Floats with 5 bits of exponent from 2^-7 on, and 11 of mantissa.
uint packSizes(vec2 sizes) {
  uvec2 bits = (floatBitsToUint(clamp(sizes, 0.01, 3e7)) - (120u << 23) + 2048u) >> 12;
  return bits.x | bits.y << 16;
}

vec2 unpackSizes(uint bits) {
  return uintBitsToFloat((uvec2(bits & 0xffffu, bits >> 16) << 12) + (120u << 23));
}

void packEllipse(Ellipse e, out uvec4 first, out uvec4 second) {
  float halfAngle = e.along.y / (1.0 + e.along.x);
  first = uvec4(floatBitsToUint(vec3(e.centre, e.depth)),
      packUnorm2x16(vec2(halfAngle / 2.0 + 0.5, e.colour.a / RING)));
  second = uvec4(packSizes(e.sigma), packUnorm2x16(e.colour.rg / BRIGHTEST),
      packUnorm2x16(vec2(e.colour.b / BRIGHTEST, 0.0)) | (floatBitsToUint(e.thickness) & 0xffff0000u),
      packUnorm2x16(e.tilt / 2.0 + 0.5));
}

Ellipse unpackEllipse(uvec4 first, uvec4 second) {
  vec2 pair = unpackUnorm2x16(first.w);
  float t = 2.0 * pair.x - 1.0;
  return Ellipse(uintBitsToFloat(first.xy), uintBitsToFloat(first.z),
      vec2(1.0 - t * t, 2.0 * t) / (1.0 + t * t), unpackSizes(second.x),
      vec4(BRIGHTEST * vec3(unpackUnorm2x16(second.y), unpackUnorm2x16(second.z).x), RING * pair.y),
      uintBitsToFloat(second.z & 0xffff0000u), 2.0 * unpackUnorm2x16(second.w) - 1.0);
}
