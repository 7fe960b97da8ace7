#include "tests/render/hand_made_frame.h"

namespace quadshot::testing {

class Materials : public HandMadeFrame {
protected:
    static constexpr Blend adding{BlendFactor::One, BlendFactor::One};

    /// Replaces what is there with the vertex colour, and then adds 51 levels of blue.
    Material twoPasses() {
        const Material* second = materials.intern(
            Material{nullptr, customProgram("void main() { gl_FragColor = vec4(0.0, 0.0, 0.2, 1.0); }"), adding});
        return {.program = materials.color, .blend = noBlend, .nextPass = second};
    }

    /// Twenty draws between x = 14 and x = 16, which can be two. That is enough for the painter to reorder.
    void addAlternatingDots() {
        for (int i = 0; i < 20; ++i) {
            const auto left = static_cast<float>(14 + i % 2);
            addBand({nullptr, materials.color, i % 2 == 0 ? straightAlpha : premultipliedAlpha}, left, left + 1);
        }
    }
};

TEST_F(Materials, ASamplerReadsItsOwnTextureOrElseTheMaterials) {
    const Program* program = customProgram(
        "uniform sampler2D mask;\nvoid main() { gl_FragColor = texture2D(CC_Texture0, vec2(0.5)) + texture2D(mask, "
        "vec2(0.5)); }");
    const Texture* own = plainTexture(red);
    const auto masked = [&](const Texture* mask) {
        return Material{.texture = own,
                        .program = program,
                        .blend = noBlend,
                        .samplers = materials.intern(Samplers{{"mask", mask}})};
    };
    const Texture* greenMask = plainTexture(green);
    addBand(masked(greenMask), 0, 4);
    addBand(masked(greenMask), 4, 8);
    addBand(masked(plainTexture(blue)), 8, 12);
    addBand({own, program, noBlend}, 12, 16);
    const Image image = picture();
    EXPECT_EQ(image.at(6, 8), (Color{255, 255, 0}));
    EXPECT_EQ(image.at(10, 8), (Color{255, 0, 255}));
    EXPECT_EQ(image.at(14, 8), red);
    EXPECT_EQ(count().drawCalls, 3U);
    EXPECT_EQ(count().value("breaks.texture"), 2);
    EXPECT_EQ(count().textures, 3U);
}

TEST_F(Materials, EachPassDrawsTheWholeBatch) {
    addBand(twoPasses(), 0, 8, red);
    addBand(twoPasses(), 4, 12, green);
    const Image image = picture();
    EXPECT_EQ(image.at(2, 8), (Color{255, 0, 51}));
    EXPECT_EQ(image.at(6, 8), (Color{0, 255, 102}));
    EXPECT_EQ(count().drawCalls, 2U);
    EXPECT_EQ(count().vertices, 24U);
    EXPECT_EQ(count().overdraw, 2);

    const std::size_t issuedBefore = backend->drawsIssued();
    backend->paint(list(Batching::Off));
    EXPECT_EQ(backend->drawsIssued() - issuedBefore, 4U);
}

TEST_F(Materials, TheOptimizerJoinsNoBatchesOfSeveralPasses) {
    addBand(twoPasses(), 0, 8, red);
    addBand({nullptr, materials.color}, 0, 16, transparent);
    addBand(twoPasses(), 4, 12, green);
    addAlternatingDots();
    EXPECT_EQ(picture().at(6, 8), (Color{0, 255, 51}));
    EXPECT_EQ(count().drawCalls, 25U);
    EXPECT_EQ(list(Batching::Optimized).draws.size(), 6U);
}

TEST_F(Materials, EqualKeysMergeThoughTheyHaveUniforms) {
    const Program* program = customProgram("uniform vec4 shade;\nvoid main() { gl_FragColor = shade; }");
    const auto shaded = [&](float redness, MergeKey key) {
        return Material{
            .program = program, .uniforms = materials.intern(Uniforms{{"shade", {redness, 0, 0, 1}}}), .mergeKey = key};
    };
    addBand(shaded(1, 1), 0, 4);
    addBand(shaded(1, 1), 4, 8);
    addBand(shaded(0.2F, 2), 8, 12);
    addBand(shaded(1, 1), 12, 16);
    const Image image = picture();
    EXPECT_EQ(image.at(6, 8), red);
    EXPECT_EQ(image.at(10, 8), (Color{51, 0, 0}));
    EXPECT_EQ(count().drawCalls, 3U);
    EXPECT_EQ(count().value("breaks.uniforms"), 2);
    EXPECT_EQ(list(Batching::Optimized).draws.size(), 2U);
}

TEST_F(Materials, DifferentKeysKeepEqualMaterialsApart) {
    for (const MergeKey key : {noMergeKey, 1U, 2U}) addBand({.program = materials.color, .mergeKey = key}, 0, 16);
    EXPECT_EQ(count().drawCalls, 3U);
    EXPECT_EQ(count().value("breaks.shader"), 2);
    EXPECT_EQ(list(Batching::Optimized).draws.size(), 3U);
}

TEST_F(Materials, AKeyDoesNotJoinTwoTextures) {
    for (const Color color : {red, green})
        addBand({.texture = plainTexture(color), .program = materials.sprite, .mergeKey = 1}, 0, 16);
    EXPECT_EQ(count().drawCalls, 2U);
    EXPECT_TRUE(picture() == Image(size, green));
}

TEST_F(Materials, ABatchIsDrawnWithItsFirstMaterial) {
    addBand({.program = materials.color, .blend = adding, .mergeKey = 1}, 0, 8, red);
    addBand({.program = materials.color, .blend = noBlend, .mergeKey = 1}, 4, 12, green);
    addAlternatingDots();
    EXPECT_EQ(picture().at(6, 8), (Color{255, 255, 0}));
    EXPECT_EQ(count().drawCalls, 21U);
    EXPECT_EQ(list(Batching::Optimized).draws.size(), 3U);
}

TEST_F(Materials, TheOptimizerLetsNoKeyJoinWhatTheEngineKeptApart) {
    addBand({.program = materials.color, .blend = adding, .mergeKey = 1}, 0, 8, red);
    addBand({nullptr, materials.color}, 0, 16, transparent);
    addBand({.program = materials.color, .blend = noBlend, .mergeKey = 1}, 4, 12, green);
    addAlternatingDots();
    EXPECT_EQ(picture().at(6, 8), green);
}

}  // namespace quadshot::testing
