import { patched } from "./patch.js";

/** Spark's vertex shader, with the rules by which Stipple trains and draws splats. */
export function vertexShader(sparks, files) {
  return patched(sparks, {
    "void main() {": `
      uniform int ends[${files}];
      uniform float marks[${files}];
      out float middle;
      flat out float extent;
      flat out float nearness;
      void main() {`,
    // Beyond the picture's edge, a splat's shape stops following its place.
    "vec2 J2 = -(J1 * viewCenter.xy) * invZ;": `
      vec2 limit = 0.65 * scaledRenderSize / focal;
      vec2 J2 = -J1 * clamp(viewCenter.xy * invZ, -limit, limit);`,
    // Spark widens all splats alike. Here each file has its own mark of antialiasing.
    "a += preBlurAmount;": `
      int file = 0;
      while (file < ${files - 1} && int(splatIndex) >= ends[file]) file++;
      float blurAmount = marks[file];
      float preBlurAmount = blurAmount > 0.0 ? 0.0 : 0.3;
      a += preBlurAmount;`,
    // A splat reaches as far as it can be seen.
    "vRgba.a = rgba.a;": `
      vRgba.a = rgba.a;
      adjustedStdDev = sqrt(2.0 * log(rgba.a / minAlpha));
      vSplatUv = position.xy * adjustedStdDev;`,
    // Its depth along each pixel's ray. With perspective, Spark's J has the opposite sign.
    "vNdc = ndc;": `
      vNdc = ndc;
      nearness = isOrthographic ? -viewCenter.z : -1.0 / viewCenter.z;
      vec2 slant = (cov3D[2] * J).xy * (isOrthographic ? -1.0 : 1.0);
      vec2 tilt = slant * mat2(eigenVec1, eigenVec2) * inversesqrt(vec2(eigen1, eigen2));
      middle = dot(tilt, vSplatUv) - viewCenter.z;
      extent = 2.0 * sqrt(max(cov3D[2][2] - dot(tilt, tilt), 0.01 * cov3D[2][2]) + 1e-12);`,
  });
}

/**
 * With WALLS, only the share of a splat that lies before the depth in `walls` is drawn. With
 * `asDepth`, what is blended is each splat's nearness.
 */
export function fragmentShader(sparks) {
  return patched(sparks, {
    "void main() {": `
      #include <packing>
      uniform highp sampler2D walls;
      in float middle;
      uniform bool asDepth;
      flat in float extent;
      flat in float nearness;
      void main() {`,
    // Splats are blended as they were trained, in sRGB.
    "if (encodeLinear) {": `
      rgba = vec4(asDepth ? vec3(nearness) : rgba.rgb, min(rgba.a, 0.99));
      #ifdef WALLS
        float stored = texelFetch(walls, ivec2(gl_FragCoord.xy), 0).r;
        float wall = isOrthographic
          ? -orthographicDepthToViewZ(stored, near, far)
          : -perspectiveDepthToViewZ(stored, near, far);
        rgba.a *= stored < 1.0 ? smoothstep(-extent, extent, wall - middle) : 1.0;
      #endif
      if (false) {`,
  });
}

/** Writes the mean depth of blended splats, where they are over half opaque. */
export const SURFACE = `
  #include <packing>
  uniform sampler2D tDiffuse;
  uniform float near;
  uniform float far;
  varying vec2 vUv;
  void main() {
    vec4 sum = texture2D(tDiffuse, vUv);
    if (sum.a <= 0.5) discard;
    gl_FragColor = vec4(0.0);
    // Only without perspective does the near plane lie behind the eye.
    gl_FragDepth = near < 0.0
      ? viewZToOrthographicDepth(-sum.r / sum.a, near, far)
      : viewZToPerspectiveDepth(-sum.a / sum.r, near, far);
  }`;
