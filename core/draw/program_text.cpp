#include "core/draw/program_text.h"

#include "core/base/invariant.h"

namespace quadshot {
namespace {

constexpr std::string_view plainVertex = R"(
attribute vec4 a_position;
attribute vec2 a_texCoord;
attribute vec4 a_color;
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
void main() {
    gl_Position = CC_MVPMatrix * a_position;
    v_texCoord = a_texCoord;
    v_fragmentColor = a_color;
})";

constexpr std::string_view premultiplyingVertex = R"(
attribute vec4 a_position;
attribute vec2 a_texCoord;
attribute vec4 a_color;
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
void main() {
    gl_Position = CC_MVPMatrix * a_position;
    v_texCoord = a_texCoord;
    v_fragmentColor = vec4(a_color.rgb * a_color.a, a_color.a);
})";

constexpr std::string_view twoColorVertex = R"(
attribute vec4 a_position;
attribute vec2 a_texCoord;
attribute vec4 a_color;
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
attribute vec4 a_color0;
varying vec4 v_darkColor;
void main() {
    gl_Position = CC_MVPMatrix * a_position;
    v_texCoord = a_texCoord;
    v_fragmentColor = a_color;
    v_darkColor = a_color0;
})";

constexpr std::string_view spriteFragment = R"(
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
void main() {
    gl_FragColor = v_fragmentColor * texture2D(CC_Texture0, v_texCoord);
})";

constexpr std::string_view greyFragment = R"(
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
void main() {
    vec4 color = v_fragmentColor * texture2D(CC_Texture0, v_texCoord);
    gl_FragColor = vec4(vec3(dot(color.rgb, vec3(0.2126, 0.7152, 0.0722))), color.a);
})";

constexpr std::string_view tintedGreyFragment = R"(
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
void main() {
    vec4 texel = texture2D(CC_Texture0, v_texCoord);
    gl_FragColor = v_fragmentColor * vec4(vec3(dot(texel.rgb, vec3(0.2126, 0.7152, 0.0722))), texel.a);
})";

constexpr std::string_view colorFragment = R"(
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
void main() {
    gl_FragColor = v_fragmentColor;
})";

constexpr std::string_view shapesFragment = R"(
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
void main() {
    gl_FragColor = v_fragmentColor * step(length(v_texCoord), 1.0);
})";

constexpr std::string_view graphicsFragment = R"(#extension GL_OES_standard_derivatives : enable
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
void main() {
    float inside = clamp((1.0 - abs(v_texCoord.x)) / max(fwidth(v_texCoord.x), 1e-9), 0.0, 1.0);
    float alpha = v_fragmentColor.a * (inside * inside * (3.0 - 2.0 * inside));
    gl_FragColor = vec4(v_fragmentColor.rgb * alpha, alpha);
})";

constexpr std::string_view twoColorFragment = R"(
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
varying vec4 v_darkColor;
void main() {
    vec4 texel = texture2D(CC_Texture0, v_texCoord);
    gl_FragColor = v_fragmentColor * texel + vec4((1.0 - texel.rgb) * v_darkColor.rgb, 0.0);
})";

constexpr std::string_view twoColorPremultipliedFragment = R"(
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
varying vec4 v_darkColor;
void main() {
    vec4 texel = texture2D(CC_Texture0, v_texCoord);
    gl_FragColor = v_fragmentColor * texel + vec4((texel.a - texel.rgb) * v_darkColor.rgb, 0.0);
})";

constexpr std::string_view overdrawFragment = R"(
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
void main() {
    gl_FragColor = vec4(1.0 / 255.0);
})";

constexpr std::string_view batchesFragment = R"(
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
uniform vec3 tint;
uniform float textured;
void main() {
    vec4 color = v_fragmentColor * mix(vec4(1.0), texture2D(CC_Texture0, v_texCoord), textured);
    gl_FragColor = vec4(tint * (0.6 + 0.4 * dot(color.rgb, vec3(0.3, 0.6, 0.1))), color.a);
})";

}  // namespace

std::string_view vertexShaderOf(const Program& program) {
    switch (program.vertexStage()) {
        case VertexStage::Plain: return plainVertex;
        case VertexStage::Premultiplying: return premultiplyingVertex;
        case VertexStage::TwoColor: return twoColorVertex;
        case VertexStage::Custom: break;
    }
    QUADSHOT_ASSERT(program.customVertex);
    return program.vertex.bytes;
}

std::string_view fragmentShaderOf(const Program& program) {
    switch (program.kind()) {
        case ProgramKind::Sprite: return spriteFragment;
        case ProgramKind::Grey: return greyFragment;
        case ProgramKind::TintedGrey: return tintedGreyFragment;
        case ProgramKind::Color: return colorFragment;
        case ProgramKind::Shapes: return shapesFragment;
        case ProgramKind::Graphics: return graphicsFragment;
        case ProgramKind::TwoColor: return twoColorFragment;
        case ProgramKind::TwoColorPremultiplied: return twoColorPremultipliedFragment;
        case ProgramKind::OverdrawView: return overdrawFragment;
        case ProgramKind::BatchesView: return batchesFragment;
        case ProgramKind::Custom: break;
    }
    QUADSHOT_ASSERT(program.customFragment);
    return program.fragment.bytes;
}

}  // namespace quadshot
