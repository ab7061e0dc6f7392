uniform sampler2D walls;

in vec2 offset;
flat in vec4 colour;
#ifdef WALLS
in float middle;
flat in float extent;
#endif

layout(location = 0) out vec4 fragment;
#ifdef DEPTH
flat in float nearness;
layout(location = 1) out vec4 surface;
#endif

void main() {
  float alpha = min(0.99, colour.a * exp(-0.5 * dot(offset, offset)));
#ifdef RINGS
  // The outline at two standard deviations, a pixel wide, around a faint fill.
  float radius = length(offset), pixel = fwidth(radius);
  float ring = radius > 2.0 ? 0.0 : radius > 2.0 - pixel ? 0.8 : 0.03;
  alpha = colour.a == 4.0 ? ring : alpha;
#endif
  alpha = alpha < 1.0 / 255.0 ? 0.0 : alpha;
#ifdef WALLS
  // The share of the splat, along this ray, that lies before what is opaque.
  alpha *= smoothstep(-extent, extent, texelFetch(walls, ivec2(gl_FragCoord.xy), 0).r - middle);
#endif
  fragment = vec4(colour.rgb * alpha, alpha);
#ifdef DEPTH
  surface = vec4(nearness * alpha, alpha, 0.0, alpha);
#endif
}
