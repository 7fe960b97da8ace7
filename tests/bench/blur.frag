// This is a Gaussian blur of 7 x 7 taps. Its radius follows the time, so each frame is drawn anew.
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

void main() {
    vec2 spacing = vec2(1.5 + 0.5 * CC_SinTime.w) / 256.0;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int y = -3; y <= 3; y++) {
        for (int x = -3; x <= 3; x++) {
            vec2 offset = vec2(x, y);
            float weight = exp(-dot(offset, offset) / 8.0);
            sum += texture2D(CC_Texture0, v_texCoord + offset * spacing) * weight;
            total += weight;
        }
    }
    gl_FragColor = v_fragmentColor * sum / total;
}
