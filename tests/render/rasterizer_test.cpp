#include <limits>
#include <random>

#include "core/render/painter.h"
#include "tests/render/cpu_checks.h"
#include "tests/render/hand_made_frame.h"
#include "tests/support/random_scene.h"

namespace quadshot::testing {

/// Draw lists that no scene makes, from a seed. Braced lists are used, as their items are evaluated in order.
class RandomFrame {
public:
    static constexpr Size size{150, 100};

    RandomFrame(unsigned seed, Filter filter) : random_(seed), filter_(filter) {
        list.size = size;
        list.clearColor = color();
        list.views = {{glm::ortho(0.F, 150.F, 0.F, 100.F, -50.F, 50.F), PixelBox::of(size)}};
        if (below(3) == 0) list.views[0].viewProjection[2].w = 0.02F;
        if (below(4) == 0) list.views[0].viewport = {below(20) - 10, below(20) - 10, 130 + below(40), 90};
        for (int count = 1 + below(5); count > 0; --count) addDraw();
    }

    /// Gives some vertices numbers that no GL is sure to handle.
    void spoil() {
        using Limits = std::numeric_limits<float>;
        constexpr std::array numbers{Limits::quiet_NaN(), Limits::infinity(), -Limits::max(), 1e9F, -3e5F, 1e-40F};
        for (std::vector<Vertex>& vertices : vertices_) {
            Vertex& vertex = vertices[random_() % vertices.size()];
            const std::array places{&vertex.position.x, &vertex.position.y, &vertex.position.z, &vertex.uv.x,
                                    &vertex.uv.y};
            const float number = pick(numbers);
            *pick(places) = number;
        }
    }

    DrawList list;

private:
    int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
    float between(int from, int to, int steps) {
        return static_cast<float>(from * steps + below((to - from) * steps)) / static_cast<float>(steps);
    }
    template <typename Items>
    typename Items::value_type pick(const Items& items) {
        return items[random_() % items.size()];
    }
    std::uint8_t level() { return static_cast<std::uint8_t>(below(256)); }
    Color color() { return {level(), level(), level(), pick(std::array<std::uint8_t, 4>{0, 255, 255, level()})}; }
    Vec2 point(int steps) { return Vec2{between(-30, 180, steps), between(-30, 130, steps)}; }

    const Texture* texture() {
        Image image({1 + below(40), 1 + below(40)});
        for (Color& texel : image.pixels()) texel = color();
        return &textures_.emplace_back(Texture{.name = "noise",
                                               .size = image.size(),
                                               .bitmap = std::make_shared<Bitmap>([image] { return image; }),
                                               .filter = filter_,
                                               .repeats = below(5) == 0});
    }

    const Material* material() {
        const std::array programs{
            Program::sprite(), Program::sprite(),   Program::sprite(),   Program::grey(),
            Program::color(),  Program::drawNode(), Program::twoColor(), Program::twoColorPremultiplied()};
        const Blend any{pick(blendFactorNames).second, pick(blendFactorNames).second};
        using Cull = RasterState::Cull;
        return materials_.intern(Material{
            .texture = texture(),
            .program = materials_.intern(pick(programs)),
            .blend = pick(std::array{any, any, straightAlpha, premultipliedAlpha, noBlend}),
            .depth = pick(std::array{Depth::Ignore, Depth::Ignore, Depth::Ignore, Depth::Test, Depth::TestAndWrite}),
            .raster = {.cull = pick(std::array{Cull::None, Cull::None, Cull::Front, Cull::Back})}});
    }

    /// Unscaled, scaled or slanted, with some of it past the texture's edge.
    std::vector<Vertex> quad(Size texture) {
        const Vec2 corner = point(pick(std::array{1, 2, 64}));
        const Vec2 scale = below(2) == 0 ? Vec2(1) : Vec2{between(-2, 4, 4), between(-2, 4, 4)};
        const float slant = below(3) == 0 ? between(-1, 1, 16) : 0;
        const auto margin = static_cast<float>(below(2) * 3);
        const Color tint = below(2) == 0 ? white : color();
        std::vector<Vertex> vertices;
        for (const Vec2 unit : {Vec2(0, 1), Vec2(0, 0), Vec2(1, 1), Vec2(1, 0)}) {
            const Vec2 texel = unit * (texture.vector() + 2 * margin) - margin;
            vertices.push_back(
                {Vec3(corner + texel * scale + slant * Vec2(texel.y, -texel.x), 0), tint, texel / texture.vector()});
        }
        return vertices;
    }

    std::vector<Vertex> scattered(std::size_t count) {
        std::vector<Vertex> vertices(count);
        for (Vertex& vertex : vertices)
            vertex = {Vec3{point(16), between(-70, 70, 1)}, color(), Vec2{between(-1, 2, 64), between(-1, 2, 64)}};
        return vertices;
    }

    void addDraw() {
        const Material* chosen = material();
        const CommandKind kind = pick(std::array{CommandKind::Quads, CommandKind::Quads, CommandKind::Triangles});
        const std::vector<Vertex>& vertices =
            vertices_.emplace_back(kind == CommandKind::Quads ? quad(chosen->texture->size) : scattered(6));
        std::vector<Color>& darkColors = darkColors_.emplace_back(vertices.size());
        for (Color& dark : darkColors) dark = color();
        list.draws.push_back(
            {.state = {}, .material = chosen, .first = static_cast<std::uint32_t>(commands_.size()), .count = 1});
        if (below(5) == 0)
            list.draws.back().state.scissor = PixelBox{below(70), below(70), 70 + below(99), 70 + below(50)};
        list.commands.push_back(
            &commands_.emplace_back(Command{.material = chosen,
                                            .vertices = vertices,
                                            .kind = kind,
                                            .mesh = &meshes_.emplace_back(MeshData{.darkColors = darkColors})}));
    }

    std::mt19937 random_;
    Filter filter_;
    MaterialTable materials_;
    std::deque<Texture> textures_;
    std::deque<std::vector<Vertex>> vertices_;
    std::deque<std::vector<Color>> darkColors_;
    std::deque<MeshData> meshes_;
    std::deque<Command> commands_;
};

class Rasterizing : public HandMadeFrame {
protected:
    void expectRandomFramesToLookAsOnGl(Filter filter) {
        // Fewer than usual, as Mesa compiles a shader for each new mixture.
        for (unsigned seed = 0; seed < seeds() / 4; ++seed) {
            const RandomFrame frame(seed, filter);
            const Image image = rasterizer.paint(frame.list);
            EXPECT_TRUE(isCloseToGl(image, backend->paint(frame.list))) << "seed " << seed;
            EXPECT_TRUE(isTheSameAtEveryWidth(frame.list, image)) << "seed " << seed;
        }
    }

    cpu::Rasterizer rasterizer{{.width = cpu::vectorWidths().back()}};
};

TEST_F(Rasterizing, EveryProgramBlendAndWrapLooksAsOnGl) {
    expectRandomFramesToLookAsOnGl(Filter::Linear);
}

TEST_F(Rasterizing, TheNearestTexelIsMesasAlsoWhereTwoAreAsNear) {
    if (backend->renderer() != referenceRenderer) GTEST_SKIP() << "another Mesa or CPU breaks such ties differently";
    expectRandomFramesToLookAsOnGl(Filter::Nearest);
}

TEST_F(Rasterizing, NumbersThatAreHugeOrNoneGiveTheSameBytesAtEveryWidth) {
    for (unsigned seed = 0; seed < seeds(); ++seed) {
        RandomFrame frame(seed, seed % 2 == 0 ? Filter::Linear : Filter::Nearest);
        frame.spoil();
        EXPECT_TRUE(isTheSameAtEveryWidth(frame.list, rasterizer.paint(frame.list))) << "seed " << seed;
    }
}

TEST_F(Rasterizing, TrianglesThatShareEdgesThroughPixelCentresFillEachPixelOnce) {
    const Material adding{nullptr, materials.color, {BlendFactor::One, BlendFactor::One}};
    const std::vector<Vec2> rim{{-3.5F, -3.5F}, {7.5F, -9}, {19.5F, -0.5F}, {16, 7.5F}, {19.5F, 19.5F}, {-1.5F, 25.5F}};
    for (std::size_t i = 0; i < rim.size(); ++i)
        add(adding, CommandKind::Triangles, {{7.5F, 7.5F}, rim[i], rim[(i + 1) % rim.size()]}, {100, 0, 0});
    EXPECT_TRUE(rasterizer.paint(list()) == Image(size, {100, 0, 0}));
}

TEST_F(Rasterizing, ACentreOnTheLeftOrBottomEdgeIsInside) {
    add({nullptr, materials.color}, CommandKind::Quads, {{1.5F, 4.5F}, {1.5F, 2.5F}, {4.5F, 4.5F}, {4.5F, 2.5F}}, red);
    Image expected(size, black);
    expected.paste(Image({3, 2}, red), 1, 12);
    EXPECT_TRUE(rasterizer.paint(list()) == expected);
    EXPECT_TRUE(picture() == expected);
}

TEST_F(Rasterizing, AMirroredQuadShowsItsBack) {
    const Material frontsOnly{.program = materials.color, .raster = {.cull = RasterState::Cull::Back}};
    addBand(frontsOnly, 0, 8, red);
    addBand(frontsOnly, 16, 8, green);
    Image expected(size, black);
    expected.paste(Image({8, 16}, red), 0, 0);
    EXPECT_TRUE(rasterizer.paint(list()) == expected);
    EXPECT_TRUE(picture() == expected);
}

TEST_F(Rasterizing, TheEmptyRowsOfAnAtlasPageNeedNotBeStored) {
    Image top({4, 3});
    top.paste(Image({4, 2}, red), 0, 0);
    const Texture page{.name = "page", .size = {4, 8}, .bitmap = std::make_shared<Bitmap>([top] { return top; }, 8)};
    const std::vector<Vertex> wholePage{{{0, 16, 0}, white, {0, 0}},
                                        {{0, 0, 0}, white, {0, 1}},
                                        {{16, 16, 0}, white, {1, 0}},
                                        {{16, 0, 0}, white, {1, 1}}};
    // These two take different ways to sample.
    for (const Program& program : {Program::sprite(), Program::grey()})
        addBand({&page, materials.intern(program)}, 0, 16).vertices = wholePage;
    const Image image = rasterizer.paint(list());
    EXPECT_TRUE(image.at(8, 1) != black && image.cropped({0, 5, 16, 16}) == Image({16, 11}, black));
    EXPECT_TRUE(isCloseToGl(image, picture()));
    EXPECT_TRUE(isTheSameAtEveryWidth(list(), image));
}

TEST_F(Rasterizing, NothingHiddenIsShaded) {
    for (int i = 0; i < 50; ++i) addBand({plainTexture({0, 255, 0, 128}), materials.sprite}, 0, 16);
    addBand({plainTexture(red), materials.sprite}, 0, 15);
    EXPECT_TRUE(isCloseToGl(rasterizer.paint(list()), picture()));
    EXPECT_EQ(rasterizer.pixelsShaded(), 15U * 16 + 50 * 16);
}

TEST_F(Rasterizing, MoreThanOneListOfPrimitivesKeepsItsOrder) {
    for (int i = 0; i < 40'000; ++i) {
        const auto left = static_cast<float>(i % 16);
        addBand({nullptr, materials.color}, left, left + 1, {static_cast<std::uint8_t>(i % 251), 0, 0, 128});
    }
    const Image image = rasterizer.paint(list());
    EXPECT_TRUE(isCloseToGl(image, backend->paint(list())));
    EXPECT_TRUE(isTheSameAtEveryWidth(list(), image));
}

TEST_F(Rasterizing, DrawsMayFollowAFinishedFrame) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        const RandomFrame frame(seed, Filter::Linear);
        rasterizer.beginFrame(frame.list);
        Image stepped;
        for (std::size_t draw = 0; draw < frame.list.draws.size(); ++draw) {
            rasterizer.execute(frame.list, draw, draw + 1);
            stepped = rasterizer.finishFrame(frame.list);
        }
        EXPECT_TRUE(stepped == rasterizer.paint(frame.list)) << "seed " << seed;
    }
}

}  // namespace quadshot::testing
