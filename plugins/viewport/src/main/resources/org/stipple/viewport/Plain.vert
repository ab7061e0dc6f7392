uniform mat4 g_WorldViewProjectionMatrix;
uniform float m_PointSize;

in vec3 inPosition;
in vec4 inColor;

out vec4 colour;

void main() {
    gl_Position = g_WorldViewProjectionMatrix * vec4(inPosition, 1.0);
    gl_PointSize = m_PointSize;
    colour = inColor;
}
