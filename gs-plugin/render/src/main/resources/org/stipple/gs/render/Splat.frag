in vec2 offset;
flat in vec4 colour;

out vec4 fragment;

void main() {
    float alpha = min(0.99, colour.a * exp(-0.5 * dot(offset, offset)));
    fragment = alpha < 1.0 / 255.0 ? vec4(0.0) : vec4(colour.rgb * alpha, alpha);
}
