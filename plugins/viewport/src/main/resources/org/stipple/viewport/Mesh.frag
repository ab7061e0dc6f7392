// A matt surface, lit in linear light from the side that is seen, and converted to sRGB once.
uniform vec4 m_Colour;
uniform vec3 m_Glow;
uniform sampler2D m_ColourMap;
uniform sampler2D m_GlowMap;
uniform float m_Cutoff;
uniform vec3 m_ToSun;
uniform vec3 m_Sun;
uniform vec3 m_Up;
uniform vec3 m_Ambient;

in vec3 place;
in vec3 normal;
in vec2 uv;
centroid in vec4 shade;

out vec4 fragment;

void main() {
  vec4 colour = m_Colour;
#ifdef COLOURS
  colour *= shade;
#endif
#ifdef COLOUR_MAP
  colour *= texture(m_ColourMap, uv);
#endif

#ifdef LIT
  vec3 facing = normalize(cross(normalize(dFdx(place)), normalize(dFdy(place))));
#ifdef NORMALS
  float agreement = dot(normal, facing);
  facing = agreement == 0.0 ? facing : sign(agreement) * normalize(normal);
#endif
  // The ground gives back half the light of the sky.
  colour.rgb *= m_Sun * max(0.0, dot(facing, m_ToSun)) + m_Ambient * (0.75 + 0.25 * dot(facing, m_Up));
#endif
#ifdef GLOW_MAP
  colour.rgb += m_Glow * texture(m_GlowMap, uv).rgb;
#else
  colour.rgb += m_Glow;
#endif

#ifdef CUT
  if (colour.a < m_Cutoff) {
    discard;
  }
#endif
#ifndef GLASS
  colour.a = 1.0;
#endif
  vec3 light = clamp(colour.rgb, 0.0, 1.0);
  fragment = vec4(mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308))), 1.0) * colour.a;
}
