#include <array>
#include <bit>
#include <random>
#include <string>

#include <gmock/gmock.h>

#include "tests/render/cpu_checks.h"
#include "tests/render/hand_made_frame.h"

namespace quadshot::testing {
namespace {

constexpr std::string_view passingVertexStage = R"(
uniform mat4 cc_matViewProj;
in vec3 a_position;
in vec2 a_texCoord;
in vec4 a_color;
out vec2 p;
out vec4 tint;
void main() { gl_Position = cc_matViewProj * vec4(a_position, 1); p = a_texCoord; tint = a_color; })";

constexpr std::string_view fragmentHead = R"(
in vec2 p;
in vec4 tint;
out vec4 o;
uniform sampler2D first, second;
uniform float count, weights[6];
uniform int whole;
uniform bool flag;
)";

struct ShaderCase {
    std::string name;
    /// This is the body of main.
    std::string body;
    std::string before{};
    std::string vertex{passingVertexStage};
};

std::vector<ShaderCase> shaderCases() {
    return {
        {"Varyings", "o = vec4(p, 0.5, 1) * tint;"},
        {"FragCoord", "o = vec4(fract(gl_FragCoord.xy / 16.), gl_FragCoord.z * gl_FragCoord.w, gl_FrontFacing);"},
        {"Branches",
         "if (p.x < .3) o = texture(first, p); else if (p.y < .5 && sin(p.x * 9.) > 0. || !flag) o = tint;"
         "else o = p.y > .8 ? texture(second, p) : vec4(p.yx, 1, 1);"},
        {"EarlyReturns", "o = vec4(f(p.x), f(p.y), 0, 1); if (p.x + p.y > 1.4) return; o.b = 1.;",
         "float f(float x) { if (x < .2) return .9; if (x > .7) { if (x > .9) return 0.; x -= .5; } return x; }"},
        {"Parameters", "vec2 a = p; float b; swap(a, b); swap(a.yx, o.b); o.rga = vec3(a.x * b, total, 1);",
         "float total = .1; void swap(inout vec2 v, out float s) { s = v.x; v = v.yx; total += s * .3; }"},
        {"KnownLoops",
         "for (int i = 0; i < 6; i++) for (float j = -1.; j <= 1.; j++)"
         "o = (i == 0 && j < 0. ? vec4(0) : o) + texture(first, p + vec2(i, j) * .03) * weights[i] / 3.;"},
        {"UniformLoops",
         "o = vec4(0); for (float i = 0.; i < count; i++) for (int j = 0; j < whole; j++)"
         "o += texture(first, p + vec2(i, j) * .03) * weights[j] / count;"},
        {"BreakAndContinue",
         "o = vec4(0, 0, 0, 1); int i; for (i = 0; i < 40; i++) { if (float(i) > p.x * 30.) break;"
         "if (i % 3 == int(p.y * 3.)) continue; o.r += .04; } o.g = float(i) / 40.;"},
        {"NestedLoops", "o = vec4(find(p), 1);",
         "vec3 find(vec2 q) { if (q.x > .9) return vec3(1); int n = 0; float s = 0.; while (n < 9) { int k = 0;"
         "do { s += .02; if (s > q.x + .2) return vec3(s, ivec2(n, k)) / 5.; } while (float(++k) < q.y * 5.); n++; }"
         "return vec3(0, s, 1); }"},
        {"SwapInALoop",
         "vec2 a = p, b = vec2(1, 0); for (int i = 0; i < int(p.x * 7.); i++) { vec2 t = a; a = b; b = t; }"
         "o = vec4(a, b.x, 1);"},
        {"LongLoop", "float s = 0.; for (int i = 0; i < 5000; i++) s += p.x / 5000.; o = vec4(s, 0, 0, 1);"},
        {"Switch",
         "o = vec4(0, 0, 0, 1); for (int i = 0; i < whole; i++) { switch (int(p.x * 6.) + i) { case 0: o.r += .2;"
         "case 1: o.g += .2; break; case 2: continue; case 4: if (p.y > .5) break; o.r += .1; default: o.b += .2; }"
         "o.a -= .1; }"},
        {"Discard",
         "drop(p.x); for (float i = 0.; ; i++) { if (i > count) break; if (abs(p.y - i * .2) < .04) discard; }"
         "o = tint;",
         "void drop(float x) { if (fract(x * 4.) < .3) discard; }"},
        {"Derivatives",
         "float f = sin(p.x * 9.) * p.y * p.y; o = vec4(vec3(dFdx(f), dFdy(f), fwidth(f)) * 9. + .3, 1);"
         "if (p.x > .8) discard;"},
        {"Arrays",
         "float a[5] = float[](.1, .3, .5, .7, .9); int i = int(p.x * 4.9); a[int(p.y * 4.9)] = 0.; vec4 v = tint;"
         "v[i % 3] = 1.; o = vec4(a[i], weights[i] * 3., v.zyx[whole - 1] * v[i % 2], 1);"},
        {"Structs",
         "Light l[2]; l[0] = Light(vec2[](p, p.yx), .5); l[1] = l[0]; l[int(p.x * 1.9)].at[int(p.y * 1.9)].y = 1.;"
         "o = vec4(l[1].at[1], l[0] == l[1] ? 0. : l[0].at[0].y * sun.power, 1);",
         "struct Light { vec2 at[2]; float power; }; uniform Light sun;"},
        {"Matrices",
         "mat3 m = mat3(2, p, tint.rg, 1, p.y, .3, 3) * transpose(mat3(1, 0, p.x, 0, 1, 0, .2, 0, 1));"
         "mat2x3 n = outerProduct(tint.rgb, p); mat4 big = mat4(m); big[3].xy = p;"
         "o = vec4(inverse(m) * vec3(p, 1) + n * p * .3, 1) + vec4(tint.rgb * matrixCompMult(n, n), 0, 0);"
         "o.b += determinant(big) * .05 + inverse(big)[3][1] * .1 + (inverse(mat2(2, p, 3)) / 2.)[1].x;"},
        {"WholeNumbers",
         "ivec2 i = ivec2(gl_FragCoord.xy) - 40; uvec2 u = uvec2(gl_FragCoord.xy) * 2654435761u;"
         "u ^= u.yx >> 13; o = vec4(float(u.x % 251u + u.y / 900000000u) / 255., float(u.x | ~u.y << 9) / 4.3e9,"
         "float(abs(i.x / 3) + sign(i.y) + clamp(i.y >> 1, -4, 9) + int(min(u.x, u.y) > 99999999u)) / 40., 1);"},
        {"Bools",
         "bvec2 b = lessThan(p, vec2(.5)); o = vec4(any(b), all(not(b)), b.x ^^ flag, 1);"
         "o.rg = mix(o.rg, p, notEqual(b, b.yx)); o.b *= isinf(1. / floor(p.x * 2.)) ? .5 : 1.;"},
        {"Angles",
         "vec2 q = p * 2. - 1.; o = vec4(atan(q.y, q.x) / 7. + .5, (asin(q.x) + acos(q.y) + atan(q.x * 4.)) / 8. + .3,"
         "sin(q.x * 40.) * cos(radians(q.y * 900.)) * .3 + tan(q.x) * .1 + degrees(.008), 1);"},
        {"Hyperbolic",
         "vec2 q = p * 2. - 1.; o = vec4(sinh(q.x) + tanh(q.y * 3.), cosh(q.x) - acosh(p.y + 1.),"
         "asinh(q.x * 3.) + atanh(q.y * .9), 2) * .25 + .5;"},
        {"Powers",
         "o = vec4(pow(p.x, p.y * 3.), exp(-p.x * 4.) * exp2(p.y) * .5 + pow(p.x - .5, 2.),"
         "log(p.x + 1.) * log2(p.y * 3. + .1) + sqrt(p.x) * inversesqrt(p.y + 9.), 1);"},
        {"Rounding",
         "vec2 q = p * 7.1 - 3.3; float w; o = vec4(floor(q.x) + ceil(q.y) + trunc(q.x), round(q.x) + roundEven(q.y),"
         "mod(q.x, 1.5) + fract(q.y) + modf(q.x, w) + sign(q.y), 9) * .06 + .5; o.g += w * .05;"},
        {"Ranges",
         "o = vec4(smoothstep(.2, .7, p.x) * step(.1, p.y), clamp(p.x * 2. - .5, .2, .8) * abs(p.y - .5),"
         "mix(min(p.x, p.y), max(p.x, .5), tint.r), 1);"},
        {"Geometry",
         "vec3 n = normalize(vec3(p - .5, .4)), i = vec3(.6, 0, -.8); o = vec4(reflect(i, n) * .2 + refract(i, n, 1.2) "
         "* .2"
         "+ cross(n, i) * .2 + faceforward(n, i, n.yzx) * .1 + distance(p, tint.rg) * length(p) * .3 + .3, 1);"},
        {"Packing",
         "o = vec4(unpackHalf2x16(packHalf2x16(p * vec2(-900, 4e-5))) / vec2(-900, 4e-5),"
         "dot(unpackSnorm2x16(packSnorm2x16(p - .5)), unpackUnorm2x16(packUnorm2x16(p))) + .3,"
         "uintBitsToFloat(floatBitsToUint(p.x + .5) & 0xFFE00000u));"},
        {"Lookups",
         "o = (textureLod(first, p * 3. - 1., 2.) + texture(second, p * 3. - 1., 1.) + textureProj(first, vec3(p, 2))"
         "+ textureOffset(first, p, ivec2(2, -1)) + look(second) + textureGrad(first, p.yx, p, p)) / 6.;",
         "vec4 look(sampler2D s) { return texelFetch(s, ivec2(p * .99 * vec2(textureSize(s, 0))), 0); }"},
        {"MovedVerticesWithPerspective", "o = vec4(p, more[1].x * m[1].y, 1) * vec4(tint.rgb, float(id) / 4.);",
         "in vec2 more[2]; in mat2 m; flat in int id;",
         "in vec2 a_texCoord; in vec4 a_color; out vec2 p, more[2]; out vec4 tint; out mat2 m; flat out int id;"
         "uniform sampler2D first; uniform int whole; void main() { p = a_texCoord; tint = a_color; id = gl_VertexID + "
         "1;"
         "for (int i = 0; i < whole - 1; i++) more[i] = p.yx * float(i); m = mat2(texture(first, p));"
         "gl_Position = vec4(p * 3.3 - 1.5, p.x * 3. - 1.3, 1. + p.y); }"},
    };
}

/// This draws quads with GLSL ES 3.00 on a frame of several tiles.
class Interpreting : public HandMadeFrame {
protected:
    Material materialOf(const ShaderCase& shader) {
        const std::string fragment = std::string(fragmentHead) + shader.before + "\nvoid main() {" + shader.body + "}";
        const Program* program = materials.intern(Program{.name = shader.name,
                                                          .vertex = {"mine.vert", shader.vertex},
                                                          .fragment = {"mine.frag", fragment},
                                                          .customVertex = true,
                                                          .customFragment = true,
                                                          .dialect = ShaderDialect::Creator3});
        EXPECT_EQ(program->fault.value_or(Diagnostic{}).message, "");
        return {.texture = &first_,
                .program = program,
                .blend = straightAlpha,
                .uniforms = &uniforms_,
                .samplers = &samplers_};
    }

    void addQuad(const Material& material, float left = 0.3F, float right = 15.6F, float z = 0) {
        addBand(material, left, right).vertices =
            quads_.emplace_back(std::array<Vertex, 4>{{{{left, 15.8F, z}, red, {0, 0}},
                                                       {{left, 0.1F, z}, green, {0, 1}},
                                                       {{right, 15.8F, z}, white, {1, 0}},
                                                       {{right, 0.1F, z}, {9, 99, 255, 99}, {1, 1}}}});
    }

    DrawList largeList(bool roundsFromTop = false) const {
        DrawList made = list();
        made.size = {150, 91};
        made.views[0].viewport = PixelBox::of(made.size);
        made.roundsFromTop = roundsFromTop;
        return made;
    }

    void expectToLookAsOnGl(bool roundsFromTop = false) {
        const DrawList frame = largeList(roundsFromTop);
        const Image image = rasterizer.paint(frame);
        EXPECT_TRUE(image != Image(frame.size, black));
        EXPECT_TRUE(isCloseToGl(image, backend->paint(frame)));
        EXPECT_TRUE(isTheSameAtEveryWidth(frame, image));
    }

    std::string refusalOf(const ShaderCase& shader) {
        try {
            addQuad(materialOf(shader));
            rasterizer.paint(largeList());
        } catch (const LimitError& error) {
            return error.diagnostic().location.file + ": " + error.diagnostic().message;
        }
        return "";
    }

    cpu::Rasterizer rasterizer{{.width = cpu::vectorWidths().back()}};

private:
    static Texture patterned(Size side, bool repeats) {
        const auto draw = [side] {
            Image image(side);
            unsigned next = 1;
            for (Color& pixel : image.pixels()) pixel = std::bit_cast<Color>((next = next * 69069 + 1) | 0x80000000);
            return image;
        };
        return {.name = "pattern", .size = side, .bitmap = std::make_shared<Bitmap>(draw), .repeats = repeats};
    }

    Texture first_ = patterned({23, 17}, false);
    Texture second_ = patterned({8, 4}, true);
    Samplers samplers_{{"second", &second_}};
    Uniforms uniforms_{{"count", {4}},
                       {"whole", {3}},
                       {"flag", {1}},
                       {"sun.power", {0.8F}},
                       {"weights", {0.1F, 0.3F, 0.2F, 0.15F, 0.05F, 0.2F}}};
    std::deque<std::array<Vertex, 4>> quads_;
};

class EachShader : public Interpreting, public ::testing::WithParamInterface<ShaderCase> {};

TEST_P(EachShader, LooksAsOnGlAndTheSameAtEveryWidth) {
    addQuad(materialOf(GetParam()));
    expectToLookAsOnGl(false);
    expectToLookAsOnGl(true);
}

INSTANTIATE_TEST_SUITE_P(, EachShader, ::testing::ValuesIn(shaderCases()),
                         [](const auto& test) { return test.param.name; });

TEST_F(Interpreting, NoiseFromTheSineOfACellIsMesas) {
    if (backend->renderer() != referenceRenderer) GTEST_SKIP() << "another Mesa or CPU rounds a sine differently";
    addQuad(materialOf({"noise", "vec2 cell = floor(gl_FragCoord.xy); o = vec4(hash(cell), hash(cell.xx), 0, 1);",
                        "float hash(vec2 q) { return fract(sin(dot(q, vec2(12.9898, 78.233))) * 43758.5453); }"}));
    expectToLookAsOnGl();
}

TEST_F(Interpreting, EachEquationAndMaskBlendsAsOnGl) {
    addQuad(materialOf({"behind", "o = vec4(p.yx, .5, 1);"}));
    Material material = materialOf({"over", "o = texture(first, p);"});
    for (int i = 0; i < 15; ++i) {
        material.raster.equation = static_cast<RasterState::Equation>(i % 5);
        material.raster.alphaEquation = static_cast<RasterState::Equation>(i / 3);
        material.raster.alphaBlend = i % 2 == 0 ? noBlend : premultipliedAlpha;
        material.raster.colorMask = static_cast<std::uint8_t>(i < 5 ? 15 : i);
        addQuad(material, static_cast<float>(i), static_cast<float>(i + 1));
    }
    Material showingAlpha = materialOf({"alpha", "if (p.y < .5) discard; o = vec4(1);"});
    showingAlpha.blend = {BlendFactor::DstAlpha, BlendFactor::Zero};
    addQuad(showingAlpha);
    expectToLookAsOnGl();
}

TEST_F(Interpreting, APassTestsDepthAndStencilAsOnGlAndWhatItDiscardsWritesNeither) {
    Material material = materialOf({"holes", "if (fract(p.y * 3. + p.x) < .3) discard; o = tint;"});
    std::mt19937 random(1);
    const auto below = [&](unsigned count) { return static_cast<std::uint8_t>(random() % count); };
    const auto operation = [&] { return static_cast<StencilTest::Operation>(below(8)); };
    for (int i = 0; i < 24; ++i) {
        material.raster.depth = {static_cast<Comparison>(below(8)), below(2) == 0};
        material.raster.stencil = {
            static_cast<Comparison>(below(8)), below(4), below(256), below(256), operation(), operation(), operation()};
        const float left = below(10);
        addQuad(material, left, left + 6, static_cast<float>(i * 7 % 24) / 30);
    }
    expectToLookAsOnGl();
}

TEST_F(Interpreting, AHiddenPixelIsNotShaded) {
    addQuad(materialOf({"endless", "o = tint; while (o.a >= 0.) o.r += p.x;"}));
    addBand({nullptr, materials.color, noBlend}, 0, 16, blue);
    EXPECT_TRUE(rasterizer.paint(list()) == Image(size, blue));
}

TEST_F(Interpreting, NumbersThatAreNoneAndIndicesOutOfRangeGiveTheSameBytesAtEveryWidth) {
    addQuad(
        materialOf({"wild",
                    "float x = tan(p.x * 40.) * exp(p.y * 99.), a[3] = float[](.2, .5, .8); int i = int(x); a[i] = 1.;"
                    "o = texture(first, vec2(x, sqrt(x))) + texelFetch(second, ivec2(i, -i), 0) + a[i / (i % 3)];"
                    "o = fract(o + vec4(sin(x), pow(x, p.y), max(log(x), floor(x)), float(i / -1 << i)));"}));
    EXPECT_TRUE(isTheSameAtEveryWidth(largeList(), rasterizer.paint(largeList())));
}

TEST_F(Interpreting, ALoopThatNeverEndsInOnePixelMeetsALimit) {
    EXPECT_THAT(
        refusalOf({"endless", "o = tint; while (gl_FragCoord.xy == vec2(70.5)) o.r += p.x;"}),
        ::testing::AllOf(::testing::HasSubstr("mine.frag"), ::testing::HasSubstr("rounds of a shader's loops")));
}

TEST_F(Interpreting, AVertexStageThatNeverEndsMeetsALimit) {
    EXPECT_THAT(
        refusalOf({"endless", "o = vec4(1);", "", "void main() { for (;;) gl_Position.x += 1.; }"}),
        ::testing::AllOf(::testing::HasSubstr("mine.vert"), ::testing::HasSubstr("rounds of a shader's loops")));
}

TEST_F(Interpreting, ALongChainOfCallsMeetsALimit) {
    std::string chain = "float f0() { return p.x; }";
    for (int i = 1; i <= 300; ++i)
        chain += "float f" + std::to_string(i) + "() { return f" + std::to_string(i - 1) + "(); }";
    EXPECT_THAT(refusalOf({"deep", "o = vec4(f300());", chain}), ::testing::HasSubstr("nested calls and loops"));
}

TEST_F(Interpreting, ManyStoresToALargeArrayMeetALimit) {
    std::string stores = "float a[9000]; int i = int(p.x * 99.);";
    for (int i = 0; i < 300; ++i) stores += "a[i++] = p.y;";
    EXPECT_THAT(refusalOf({"large", stores + "o = vec4(a[i]);"}), ::testing::HasSubstr("operations of a shader"));
}

}  // namespace
}  // namespace quadshot::testing
