uniform mat4 g_WorldViewProjectionMatrix;
uniform float m_PointSize;

in vec3 inPosition;
in vec4 inColor;

out vec4 colour;

void main() {
    // A hidden point is put outside the picture.
    gl_Position = inColor.a > 0.0 ? g_WorldViewProjectionMatrix * vec4(inPosition, 1.0) : vec4(0.0, 0.0, 2.0, 1.0);
    // One that is not quite opaque is to stand out.
    gl_PointSize = inColor.a < 1.0 ? 2.0 * m_PointSize + 1.0 : m_PointSize;
    colour = inColor;
}
