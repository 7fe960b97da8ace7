#include "core/scene/effect/builtin_creator3.h"

#include <array>
#include <utility>

#include <fmt/core.h>

namespace quadshot {
namespace {

constexpr auto builtinChunks = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"builtin/uniforms/cc-global", R"(
uniform highp mat4 cc_matView, cc_matViewInv, cc_matProj, cc_matProjInv, cc_matViewProj, cc_matViewProjInv;
uniform highp vec4 cc_time, cc_screenSize, cc_nativeSize, cc_screenScale, cc_cameraPos, cc_nearFar, cc_viewPort;
uniform highp vec4 cc_surfaceTransform, cc_exposure, cc_mainLitDir, cc_mainLitColor, cc_ambientSky, cc_ambientGround;
uniform highp vec4 cc_fogColor, cc_fogBase, cc_fogAdd;)"},
    {"builtin/uniforms/cc-local", "uniform highp mat4 cc_matWorld, cc_matWorldIT;"},
    {"builtin/uniforms/cc-local-batched", "#include <builtin/uniforms/cc-local>"},
    {"builtin/internal/sprite-texture", "uniform sampler2D cc_spriteTexture;"},
    {"builtin/internal/embedded-alpha",
     "vec4 CCSampleWithAlphaSeparated(sampler2D ccImage, vec2 ccAt) { return texture(ccImage, ccAt); }"},
    {"builtin/internal/alpha-test", R"(
#if USE_ALPHA_TEST
uniform float alphaThreshold;
#endif
void ALPHA_TEST(float ccOpacity) {
#if USE_ALPHA_TEST
    if (ccOpacity < alphaThreshold) discard;
#endif
}
void ALPHA_TEST(vec4 ccTested) { ALPHA_TEST(ccTested.a); })"},
    {"common/common-define", R"(
#define PI 3.14159265359
#define PI2 6.28318530718
#define PI4 12.5663706144
#define HALF_PI 1.57079632679
#define QUATER_PI 0.78539816340
#define INV_PI 0.31830988618
#define INV_PI2 0.15915494309
#define INV_PI4 0.07957747155
#define INV_HALF_PI 0.63661977237
#define INV_QUATER_PI 1.27323954474
#define EPSILON 1e-6
#define EPSILON_LOWP 1e-4
#define LOG2 1.442695
#define EXP_VALUE 2.71828183
#define FP_MAX 65504.0
#define FP_SCALE 0.0009765625
#define FP_SCALE_INV 1024.0
#define GRAY_VECTOR vec3(0.299, 0.587, 0.114)
#pragma define equalf_epsilon(ccA, ccB, ccSlack) (distance(float(ccA), float(ccB)) < ccSlack)
#pragma define equalf(ccA, ccB) equalf_epsilon(ccA, ccB, 1e-6)
#pragma define equalf_lowp(ccA, ccB) equalf_epsilon(ccA, ccB, 1e-4)
#pragma define lerp(ccFrom, ccTo, ccShare) mix(ccFrom, ccTo, ccShare)
#pragma define clip(ccLevel) if (ccLevel < 0.0) discard;
#pragma define CC_HANDLE_RT_SAMPLE_FLIP(ccAt) ccAt = vec2(ccAt.x, 1.0 - ccAt.y)
#pragma define CC_HANDLE_GET_CLIP_FLIP(ccAt) ccAt = ccAt
float saturate(float ccLevel) { return min(max(ccLevel, 0.0), 1.0); }
vec2 saturate(vec2 ccLevel) { return min(max(ccLevel, 0.0), 1.0); }
vec3 saturate(vec3 ccLevel) { return min(max(ccLevel, 0.0), 1.0); }
vec4 saturate(vec4 ccLevel) { return min(max(ccLevel, 0.0), 1.0); })"},
    {"common/color/gamma", R"(
vec3 SRGBToLinear(vec3 ccLevel) { return ccLevel * ccLevel; }
vec3 LinearToSRGB(vec3 ccLevel) { return sqrt(ccLevel); })"},
    {"common/texture/texture-lod", R"(
vec4 fragTextureLod(sampler2D ccImage, vec2 ccAt, float ccLevel) { return textureLod(ccImage, ccAt, ccLevel); }
vec4 fragTextureGrad(sampler2D ccImage, vec2 ccAt, vec2 ccX, vec2 ccY) { return textureGrad(ccImage, ccAt, ccX, ccY); })"},
    {"legacy/output", R"(
#include <builtin/uniforms/cc-global>
#include <common/color/gamma>
vec4 CCFragOutput(vec4 ccResult) { return ccResult; })"},
    {"legacy/fog-vs", "void CC_TRANSFER_FOG(vec4 ccPlace) {}"},
    {"legacy/fog-fs", R"(
void CC_APPLY_FOG(inout vec4 ccResult) {}
void CC_APPLY_FOG(inout vec4 ccResult, vec3 ccPlace) {})"},
    // Effects that began as copies of a 3D one have these. A 2D node has no normals, skin or instances.
    {"legacy/decode-base", R"(
#include <common/common-define>
struct StandardVertInput { highp vec4 position; vec3 normal; vec4 tangent; };
in vec3 a_position;
in vec2 a_texCoord;
const vec3 a_normal = vec3(0.0);
const vec4 a_tangent = vec4(0.0, 0.0, 0.0, 1.0);)"},
    {"legacy/decode", R"(
#include <legacy/decode-base>
void CCDecode(out vec4 ccPlace) { ccPlace = vec4(a_position, 1.0); })"},
    {"legacy/decode-standard", R"(
#include <legacy/decode-base>
void CCDecode(out StandardVertInput ccIn) { ccIn = StandardVertInput(vec4(a_position, 1.0), a_normal, a_tangent); })"},
    {"legacy/input", R"(
#include <legacy/decode>
void CCVertInput(out vec4 ccPlace) { CCDecode(ccPlace); })"},
    {"legacy/input-standard", R"(
#include <legacy/decode-standard>
void CCVertInput(out StandardVertInput ccIn) { CCDecode(ccIn); })"},
    {"legacy/local-batch", R"(
#include <builtin/uniforms/cc-local>
void CCGetWorldMatrix(out mat4 ccWorld) { ccWorld = cc_matWorld; }
void CCGetWorldMatrixFull(out mat4 ccWorld, out mat4 ccNormals) { ccWorld = cc_matWorld; ccNormals = cc_matWorldIT; })"},
});

/// Before 3.6, the chunks had no folders. These also had other names.
constexpr auto renamedChunks = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"common", "common-define"},
    {"cc-sprite-texture", "sprite-texture"},
    {"cc-local-batch", "local-batch"},
    {"cc-fog-vs", "fog-vs"},
    {"cc-fog-fs", "fog-fs"},
});

/// The gaps are for the source factor, more inputs and outputs, more of the vertex stage, and the fragment stage.
constexpr std::string_view effectOutline = R"(CCEffect %{{
techniques:
- passes:
  - vert: place:place
    frag: paint:paint
    blendState:
      targets: [{{blend: true, blendSrc: {}, blendDst: one_minus_src_alpha, blendDstAlpha: one_minus_src_alpha}}]
    rasterizerState: {{cullMode: none}}
    depthStencilState: {{depthTest: false, depthWrite: false}}
    properties: {{alphaThreshold: {{value: 0.5}}}}
}}%
CCProgram place %{{
precision highp float;
#include <builtin/uniforms/cc-global>
#include <builtin/uniforms/cc-local>
in vec3 a_position;
in vec4 a_color;
in vec2 a_texCoord;
out vec4 tint;
out vec2 at;
{}
vec4 place() {{
    vec4 world = cc_matWorld * vec4(a_position, 1.0);
    tint = a_color;
    at = a_texCoord;
    {}
    return cc_matViewProj * world;
}}
}}%
CCProgram paint %{{
precision highp float;
#include <builtin/internal/alpha-test>
#include <builtin/internal/sprite-texture>
in vec4 tint;
in vec2 at;
{}
}}%)";

std::string spriteEffectText() {
    return fmt::format(effectOutline, "src_alpha", "", R"(
#if SAMPLE_FROM_RT
    at.y = 1.0 - at.y;
#endif
#if USE_PIXEL_ALIGNMENT
    return cc_matProj * vec4(floor((cc_matView * world).xyz), 1.0);
#endif)",
                       R"(
vec4 paint() {
    vec4 result = tint;
#if USE_TEXTURE
    vec4 texel = texture(cc_spriteTexture, at);
#if IS_GRAY
    texel.rgb = vec3(dot(texel.rgb, vec3(0.2126, 0.7152, 0.0722)));
#endif
    result *= texel;
#endif
    ALPHA_TEST(result);
    return result;
})");
}

std::string spineEffectText() {
    return fmt::format(effectOutline, "src_alpha", "in vec4 a_color2;\nout vec4 dark;", "dark = a_color2;", R"(
in vec4 dark;
vec4 paint() {
    vec4 texel = texture(cc_spriteTexture, at);
    vec4 result = texel * tint;
#if TWO_COLORED
    result.rgb += (mix(1.0, texel.a, dark.a) - texel.rgb) * dark.rgb;
#endif
    ALPHA_TEST(result);
    return result;
})");
}

std::string graphicsEffectText() {
    return fmt::format(effectOutline, "one", "", "", R"(
vec4 paint() {
    float edge = max(fwidth(at.x), 1e-6);
    return vec4(tint.rgb, 1.0) * tint.a * (1.0 - smoothstep(-edge, 0.0, abs(at.x) - 1.0));
})");
}

}  // namespace

std::optional<BuiltinChunk> builtinChunk(std::string_view name) {
    for (const auto& [old, now] : renamedChunks) name = name == old ? now : name;
    for (const auto& [path, text] : builtinChunks) {
        if (name == path || name == path.substr(path.rfind('/') + 1)) return BuiltinChunk{path, text};
    }
    return std::nullopt;
}

std::optional<std::string> builtinCreator3Effect(std::string_view name) {
    if (name == "builtin:sprite") return spriteEffectText();
    if (name == "builtin:spine") return spineEffectText();
    if (name == "builtin:graphics") return graphicsEffectText();
    return std::nullopt;
}

}  // namespace quadshot
