uniform mat4 g_WorldViewProjectionMatrix;
uniform mat4 g_WorldMatrix;

in vec3 inPosition;
in vec3 inNormal;
in vec2 inTexCoord;
in vec4 inColor;

// From the eye, which is the engine's origin.
out vec3 place;
out vec3 normal;
out vec2 uv;
centroid out vec4 shade;

void main() {
  gl_Position = g_WorldViewProjectionMatrix * vec4(inPosition, 1.0);
  place = (g_WorldMatrix * vec4(inPosition, 1.0)).xyz;
#ifdef NORMALS
  normal = mat3(g_WorldMatrix) * inNormal / length(g_WorldMatrix[0].xyz);
#endif
#if defined(COLOUR_MAP) || defined(GLOW_MAP)
  uv = inTexCoord;
#endif
#ifdef COLOURS
  shade = vec4(mix(inColor.rgb / 12.92, pow((inColor.rgb + 0.055) / 1.055, vec3(2.4)), greaterThan(inColor.rgb, vec3(0.04045))), inColor.a);
#endif
}
