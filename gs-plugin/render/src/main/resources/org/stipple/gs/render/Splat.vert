// Draws each splat as the smallest rectangle around the ellipse in which its alpha counts.
// SplatTextures has the layout of the textures, and SplatNode that of the mesh.

#ifndef DEGREE
#define DEGREE 0
#endif

const int ROW = 1024;
const int COEFFICIENTS = (DEGREE + 1) * (DEGREE + 1) - 1;
const float DILATION = 0.3;
const float SLOPE_LIMIT = 0.65;

uniform mat4 g_WorldViewMatrix;
uniform mat4 g_WorldMatrixInverse;
uniform mat4 g_ProjectionMatrix;
uniform vec3 g_CameraPosition;
uniform vec2 g_Resolution;
uniform vec2 g_FrustumNearFar;
uniform sampler2D m_Shapes;
uniform sampler2D m_Harmonics;
uniform sampler2D m_Order;
uniform sampler2D m_Marks;
uniform int m_Count;

// The corner, and the quad's number within the instance.
in vec3 inPosition;

// The offset from the centre, in standard deviations.
out vec2 offset;
flat out vec4 colour;

#if DEGREE > 0
vec3 harmonics(ivec2 splat, vec3 d) {
    float x = d.x, y = d.y, z = d.z;
    float basis[15] = float[](
        -0.48860251 * y, 0.48860251 * z, -0.48860251 * x,
        1.0925484 * x * y, -1.0925484 * y * z, 0.31539157 * (3.0 * z * z - 1.0),
        -1.0925484 * x * z, 0.54627422 * (x * x - y * y),
        -0.59004359 * y * (3.0 * x * x - y * y), 2.8906114 * x * y * z,
        -0.4570458 * y * (5.0 * z * z - 1.0), 0.37317633 * z * (5.0 * z * z - 3.0),
        -0.4570458 * x * (5.0 * z * z - 1.0), 1.4453057 * z * (x * x - y * y),
        -0.59004359 * x * (x * x - 3.0 * y * y));
    vec3 sum = vec3(0.0);
    for (int k = 0; k < COEFFICIENTS; k++) {
        sum += basis[k] * texelFetch(m_Harmonics, ivec2(splat.x * COEFFICIENTS + k, splat.y), 0).rgb;
    }
    return sum;
}
#endif

void main() {
    gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
    if (gl_InstanceID * ROW + int(inPosition.z) >= m_Count) {
        return;
    }
    int index = int(texelFetch(m_Order, ivec2(int(inPosition.z), gl_InstanceID), 0).r);
    ivec2 splat = ivec2(index % ROW, index / ROW);
    vec4 first = texelFetch(m_Shapes, ivec2(4 * splat.x, splat.y), 0);
    vec4 second = texelFetch(m_Shapes, ivec2(4 * splat.x + 1, splat.y), 0);
    vec4 third = texelFetch(m_Shapes, ivec2(4 * splat.x + 2, splat.y), 0);
    colour = texelFetch(m_Shapes, ivec2(4 * splat.x + 3, splat.y), 0);
    vec3 centre = vec3(first.w, second.w, third.w);
    vec4 seen = g_WorldViewMatrix * vec4(centre, 1.0);
    float depth = -seen.z;
    if (!(depth > g_FrustumNearFar.x && colour.a > 1.0 / 255.0)) {
        return;
    }
#ifdef MARKS
    vec4 mark = texelFetch(m_Marks, splat, 0);
    if (mark.a == 1.0) {
        return;
    }
#endif
    bool perspective = g_ProjectionMatrix[3][3] == 0.0;

    // The three scaled axes on the screen, in pixels: their x, and their y.
    vec2 zoom = vec2(g_ProjectionMatrix[0][0], g_ProjectionMatrix[1][1]);
    vec2 limit = 2.0 * SLOPE_LIMIT / zoom;
    vec2 slope = perspective ? clamp(seen.xy / depth, -limit, limit) : vec2(0.0);
    vec2 focal = zoom * g_Resolution / (perspective ? 2.0 * depth : 2.0);
    mat3 axes = mat3(g_WorldViewMatrix) * mat3(first.xyz, second.xyz, third.xyz);
    vec3 x = focal.x * (vec3(1.0, 0.0, slope.x) * axes);
    vec3 y = focal.y * (vec3(0.0, 1.0, slope.y) * axes);

    // The lesser variance comes from the determinant, which as a sum of squares cannot cancel.
    float xx = dot(x, x), xy = dot(x, y), yy = dot(y, y);
    float spread = length(vec2((xx - yy) / 2.0, xy));
    float greater = (xx + yy) / 2.0 + spread;
    vec3 area = cross(x, y) * inversesqrt(max(greater, 1e-20));
    vec2 sigma = sqrt(vec2(greater, dot(area, area)) + DILATION);
    vec2 along = xx >= yy ? vec2((xx - yy) / 2.0 + spread, xy) : vec2(xy, (yy - xx) / 2.0 + spread);
    along = spread > 1e-12 ? normalize(along / spread) : vec2(1.0, 0.0);

#ifdef RINGS
    offset = inPosition.xy * 2.0;
#else
    offset = inPosition.xy * sqrt(2.0 * log(255.0 * colour.a));
#endif
    vec2 pixels = offset.x * sigma.x * along + offset.y * sigma.y * vec2(-along.y, along.x);
    vec4 clip = g_ProjectionMatrix * seen;
    gl_Position = vec4(clip.xy / clip.w + 2.0 * pixels / g_Resolution, min(clip.z / clip.w, 1.0), 1.0);

#if DEGREE > 0
    vec3 eye = (g_WorldMatrixInverse * vec4(g_CameraPosition, 1.0)).xyz;
    colour.rgb += harmonics(splat, normalize(perspective ? centre - eye : vec3(0.0, 0.0, -1.0) * mat3(g_WorldViewMatrix)));
#endif
    colour.rgb = max(colour.rgb, 0.0);
#ifdef MARKS
    colour.rgb = mix(colour.rgb, mark.rgb, mark.a * 255.0 / 254.0);
#endif
}
