// Eye-dome lighting: darkens a pixel by how far it lies behind its neighbours, which shows the shape
// of points that have no normals. Only what is opaque takes part.

uniform sampler2D m_Colour;
uniform sampler2D m_Depth;
uniform int m_Reach;

// Without perspective, the depth buffer's range over the distance to the focus; otherwise 0.
uniform float m_Flatness;

out vec4 fragment;

// How far one depth lies behind another, as a share of its distance.
float behind(float own, ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), textureSize(m_Depth, 0) - 1);
    float other = texelFetch(m_Depth, pixel, 0).r;
    float share = (own - other) * (m_Flatness > 0.0 ? m_Flatness : 1.0 / (1.0 - other + 1e-9));
    return texelFetch(m_Colour, pixel, 0).a < 0.99 ? 0.0 : clamp(share, 0.0, 0.04);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    fragment = texelFetch(m_Colour, pixel, 0);
    float own = texelFetch(m_Depth, pixel, 0).r;
    if (own < 1.0 && fragment.a >= 0.99) {
        ivec2 across = ivec2(m_Reach, 0), down = ivec2(0, m_Reach);
        float sum = behind(own, pixel + across) + behind(own, pixel - across)
            + behind(own, pixel + down) + behind(own, pixel - down);
        fragment.rgb *= exp(-10.0 * sum);
    }
}
