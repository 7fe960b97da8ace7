#include "core/draw/program_text.h"

#include <fmt/format.h>

#include "core/base/invariant.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

/// Everything is highp, as on the desktop: lower precision would make pictures depend on the CPU's half floats.
constexpr std::string_view prelude = R"(#define lowp highp
#define mediump highp
precision highp float;
precision highp int;
precision highp sampler2D;
uniform mat4 CC_PMatrix, CC_MVMatrix, CC_MVPMatrix;
uniform mat3 CC_NormalMatrix;
uniform vec4 CC_Time, CC_SinTime, CC_CosTime, CC_Random01;
uniform sampler2D CC_Texture0, CC_Texture1, CC_Texture2, CC_Texture3;
)";

/// The engine uses GL's fixed alpha test, which compares whole levels.
constexpr std::string_view alphaTest = R"(
#undef main
uniform float CC_AlphaThreshold;
void main() {
    unclippedMain();
    if (floor(gl_FragColor.a * 255.0 + 0.5) <= floor(CC_AlphaThreshold * 255.0 + 0.5)) discard;
}
)";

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

std::string withPrelude(std::string_view text, bool testsAlpha) {
    // Directives that have to come first are moved there.
    std::string head = "#version 100\n";
    std::string body;
    for (const std::string_view line : split(withoutByteOrderMark(text), '\n')) {
        const bool isExtension = trimmed(line).starts_with("#extension");
        if (isExtension) head.append(line) += '\n';
        if (!isExtension && !trimmed(line).starts_with("#version")) body += line;
        body += '\n';
    }
    return fmt::format("{}{}{}#line 1\n{}{}", head, prelude, testsAlpha ? "#define main unclippedMain\n" : "", body,
                       testsAlpha ? alphaTest : "");
}

}  // namespace quadshot
