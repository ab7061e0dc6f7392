in vec2 offset;
flat in vec4 colour;

out vec4 fragment;

void main() {
#ifdef RINGS
    // The outline at two standard deviations, a pixel wide, around a faint fill.
    float radius = length(offset);
    float alpha = radius > 2.0 ? 0.0 : radius > 2.0 - fwidth(radius) ? 0.8 : 0.03;
#else
    float alpha = min(0.99, colour.a * exp(-0.5 * dot(offset, offset)));
#endif
    fragment = alpha < 1.0 / 255.0 ? vec4(0.0) : vec4(colour.rgb * alpha, alpha);
}
