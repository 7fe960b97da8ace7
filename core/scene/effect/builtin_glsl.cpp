#include "core/scene/effect/builtin_glsl.h"

#include <array>
#include <utility>

namespace quadshot {
namespace {

constexpr auto builtinIncludes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"cc-global", R"(
uniform mat4 cc_matView, cc_matViewInv, cc_matProj, cc_matProjInv, cc_matViewProj, cc_matViewProjInv;
uniform vec4 cc_cameraPos, cc_time, cc_screenSize, cc_screenScale;)"},
    {"cc-local", "uniform mat4 cc_matWorld, cc_matWorldIT;"},
    {"alpha-test", R"(
#if USE_ALPHA_TEST
uniform float alphaThreshold;
#endif
void ALPHA_TEST(float opacity) {
#if USE_ALPHA_TEST
    if (opacity < alphaThreshold) discard;
#endif
}
void ALPHA_TEST(vec4 tested) { ALPHA_TEST(tested.a); })"},
    {"texture", R"(
#include <gamma>
vec4 quadshotLinearTexel(vec4 texel) {
#if INPUT_IS_GAMMA
    texel.rgb *= texel.rgb;
#endif
    return texel;
}
#define CCTexture(image, at, target) target *= quadshotLinearTexel(texture2D(image, at));
#define CCTextureRGB(image, at, target) target.rgb *= quadshotLinearTexel(texture2D(image, at)).rgb;)"},
    {"gamma", R"(
#define SRGBToLinear(level) ((level) * (level))
#define LinearToSRGB(level) sqrt(level))"},
    {"output", R"(
#include <gamma>
vec4 CCFragOutput(vec4 result) {
#if OUTPUT_TO_GAMMA
    result.rgb = sqrt(result.rgb);
#endif
    return result;
})"},
    {"common", R"(
#define PI 3.14159265359
#define PI2 6.28318530718
#define EPSILON 1e-6
#define LOG2 1.442695
#define saturate(level) clamp(level, 0.0, 1.0))"},
});

}  // namespace

std::optional<std::string_view> builtinInclude(std::string_view name) {
    for (const auto& [known, text] : builtinIncludes) {
        if (known == name) return text;
    }
    return std::nullopt;
}

std::string_view builtinSpriteEffect() {
    return R"(CCEffect %{
techniques:
- passes:
  - vert: place
    frag: paint
    blendState: {targets: [{blend: true}]}
    rasterizerState: {cullMode: none}
    properties: {alphaThreshold: {value: 0.5}}
}%
CCProgram place %{
#include <cc-global>
in vec3 a_position;
in vec4 a_color;
in vec2 a_uv0;
out vec4 tint;
out vec2 at;
void main() {
    gl_Position = cc_matViewProj * vec4(a_position, 1.0);
    tint = a_color;
    at = a_uv0;
}
}%
CCProgram paint %{
#include <alpha-test>
in vec4 tint;
in vec2 at;
uniform sampler2D texture;
void main() {
    gl_FragColor = tint * texture(texture, at);
    ALPHA_TEST(gl_FragColor);
}
}%)";
}

}  // namespace quadshot
