#include <array>
#include <stdexcept>

#include "core/analysis/views.h"
#include "tests/render/hand_made_frame.h"

namespace quadshot::testing {

using Meshes = HandMadeFrame;

TEST_F(Meshes, IndicesChooseTheTriangles) {
    // Each is a square of 4 x 4, with a first vertex that no triangle uses.
    constexpr std::array<std::uint32_t, 6> indices{1, 2, 3, 3, 4, 1};
    const MeshData mesh{.indices = indices};
    for (const float x : {0.F, 8.F}) {
        add({nullptr, materials.color, noBlend}, CommandKind::Triangles,
            {{16, 16}, {x, 0}, {x + 4, 0}, {x + 4, 4}, {x, 4}}, red)
            .mesh = &mesh;
    }
    Image expected(size, black);
    for (const int x : {0, 8}) expected.paste(Image({4, 4}, red), x, 12);
    EXPECT_TRUE(picture() == expected);
    EXPECT_EQ(count().drawCalls, 1U);
    EXPECT_EQ(count().overdraw, 32.0 / 256);

    const Image heat = paintView(list(), PictureView::Overdraw, *backend);
    EXPECT_EQ(std::ranges::count(heat.pixels(), black), 256 - 32);
    const Image outlines = paintView(list(), PictureView::Bounds, *backend);
    EXPECT_NE(outlines.at(0, 14), red);
    EXPECT_TRUE(outlines.cropped({0, 0, 16, 10}) == Image({16, 10}, black));
}

TEST_F(Meshes, ALargeFrameKeepsItsDepthTest) {
    Material solid{nullptr, materials.color, noBlend};
    solid.raster.depth = {Comparison::Less, true};
    addBand(solid, 0, 16, red);
    addBand(solid, 0, 16, green);
    DrawList large = list();
    large.size = {2100, 2000};
    EXPECT_EQ(backend->paint(large).at(8, 1992), red);
}

TEST_F(Meshes, AnIndexPastTheVerticesIsABug) {
    constexpr std::array<std::uint32_t, 3> indices{0, 1, 3};
    const MeshData mesh{.indices = indices};
    add({nullptr, materials.color}, CommandKind::Triangles, {{0, 0}, {4, 0}, {4, 4}}, red).mesh = &mesh;
    EXPECT_THROW(backend->paint(list()), std::logic_error);
    EXPECT_THROW(count(), std::logic_error);
}

TEST_F(Meshes, TheDarkColorFillsWhatTheTexelLacks) {
    const Texture* texture = plainTexture({51, 51, 51, 153});
    const std::array<Color, 4> darks{blue, blue, blue, blue};
    const MeshData mesh{.darkColors = darks};
    const Material straight{texture, materials.intern(Program::twoColor()), noBlend};
    addBand(straight, 0, 4, red);
    addBand(straight, 4, 8, red).mesh = &mesh;
    addBand({texture, materials.intern(Program::twoColorPremultiplied()), noBlend}, 8, 12, red).mesh = &mesh;
    addBand({texture, materials.sprite, noBlend}, 12, 16, red).mesh = &mesh;
    const Image image = picture();
    EXPECT_EQ(image.at(2, 8), (Color{51, 0, 0}));
    EXPECT_EQ(image.at(6, 8), (Color{51, 0, 255 - 51}));
    EXPECT_EQ(image.at(10, 8), (Color{51, 0, 153 - 51}));
    EXPECT_EQ(image.at(14, 8), (Color{51, 0, 0}));
    EXPECT_EQ(count().drawCalls, 3U);
}

TEST_F(Meshes, ADarkColorShowsThoughTheLightOneIsTransparent) {
    const std::array<Color, 4> darks{green, green, green, green};
    const MeshData mesh{.darkColors = darks};
    addBand({plainTexture(black), materials.intern(Program::twoColor()), premultipliedAlpha}, 0, 16, transparent).mesh =
        &mesh;
    EXPECT_TRUE(picture() == Image(size, green));
}

}  // namespace quadshot::testing
