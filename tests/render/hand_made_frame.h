#pragma once

#include <deque>
#include <vector>

#include <glm/ext/matrix_clip_space.hpp>
#include <gtest/gtest.h>

#include "core/analysis/statistics.h"
#include "core/draw/batcher.h"
#include "core/draw/engines/cocos2dx3.h"
#include "core/render/painter.h"
#include "tests/render/open_backend.h"

namespace quadshot::testing {

/// A frame of 16 x 16 whose commands a test makes itself, with no scene.
class HandMadeFrame : public ::testing::Test {
protected:
    static constexpr Size size{16, 16};
    static constexpr Color red{255, 0, 0};
    static constexpr Color green{0, 255, 0};
    static constexpr Color blue{0, 0, 255};

    const Texture* plainTexture(Color color) {
        const auto bitmap = std::make_shared<Bitmap>([color] { return Image({1, 1}, color); });
        return &textures_.emplace_back(Texture{.name = toHex(color), .size = {1, 1}, .bitmap = bitmap});
    }

    const Program* customProgram(const std::string& fragment) {
        return materials.intern(Program{.name = "mine", .fragment = {"mine.frag", fragment}, .customFragment = true});
    }

    Command& add(const Material& material, CommandKind kind, const std::vector<Vec2>& corners, Color color) {
        std::vector<Vertex>& vertices = vertices_.emplace_back();
        for (const Vec2 corner : corners) vertices.push_back({.position = Vec3(corner, 0), .color = color});
        return commands_.emplace_back(Command{.material = materials.intern(material),
                                              .vertices = vertices,
                                              .engineIndexCount = 6,
                                              .bufferVertices = 4,
                                              .kind = kind});
    }

    /// From `left` to `right`, and as high as the frame.
    Command& addBand(const Material& material, float left, float right, Color color = white) {
        return add(material, CommandKind::Quads, {{left, 16}, {left, 0}, {right, 16}, {right, 0}}, color);
    }

    DrawList list(Batching batching = Batching::Engine) const {
        Plan plan{size, {{glm::ortho(0.F, 16.F, 0.F, 16.F), PixelBox::of(size)}}, {}, {}};
        for (const Command& command : commands_) plan.commands.push_back(&command);
        plan.runs.push_back({.state = {}, .count = static_cast<std::uint32_t>(commands_.size())});
        DrawList made;
        batch(plan, cocos2dxProfile, batching, made);
        return made;
    }

    Statistics count() const {
        Frame frame;
        frame.list = list();
        return FrameCounter(false).count(frame);
    }

    /// Also expects the same picture from the optimiser and from the painter's short cuts.
    Image picture() const {
        Image image = backend->paint(list());
        EXPECT_TRUE(backend->paint(list(Batching::Optimized)) == image) << "optimized";
        EXPECT_TRUE(*Painter(*backend, true).paint(list()) == image) << "short cuts";
        return image;
    }

    MaterialTable materials;
    std::unique_ptr<Backend> backend = openBackend();

private:
    std::deque<Texture> textures_;
    std::deque<std::vector<Vertex>> vertices_;
    std::deque<Command> commands_;
};

}  // namespace quadshot::testing
