#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/test_scene.h"

namespace quadshot::testing {
namespace {

/// The left edge of a child whose parent, in a batch, grows from 32 to 64 pixels around x = 32 after 0.1 seconds.
float leftOfBatchedChild(const std::string& otherAction, int frame) {
    TestScene scene(TestScene::holding(R"({"type": "SpriteBatchNode", "image": "game.png", "children": [
        {"type": "Sprite", "frame": "coin.png", "position": [32, 0],
         "children": [{"type": "Sprite", "frame": "coin.png", "anchorPoint": [0, 0]}],
         "actions": [{"type": "Animate", "frames": ["coin.png", "arrow.png"], "delay": 0.1}, )" +
                                       otherAction + "]}]}"));
    return scene.frame(frame).list.commands.at(0)->vertices[4].position.x;
}

}  // namespace

TEST(RenderTexture, TakesOnlyContentOfItsOwnGlobalZOrder) {
    TestScene scene(TestScene::holding(R"({"type": "RenderTexture", "textureSize": [8, 8], "globalZOrder": -1,
        "content": [{"type": "LayerColor", "globalZOrder": -2}, {"type": "LayerColor", "globalZOrder": -1},
                    {"type": "LayerColor"}]})"));
    const DrawList& list = scene.frame().list;
    std::vector<bool> isInTexture;
    for (const Draw& draw : list.draws) isInTexture.push_back(list.views[draw.state.view].target != nullptr);
    EXPECT_THAT(isInTexture, ::testing::ElementsAre(false, true, false, false));
    EXPECT_TRUE(scene.diagnostics.has(Warning::RenderTextureQuirk));
}

TEST(RenderTexture, CountsAClipThatEscapesItAmongTheOuterClips) {
    const auto insideEightClips = [](int globalZ) {
        const std::string open = R"({"type": "ClippingNode", "stencil": {}, "children": [)";
        std::string node = fmt::format(R"({{"type": "RenderTexture", "textureSize": [8, 8], "content": [{}{{}}],
                                           "globalZOrder": {}}}]}})",
                                       open, globalZ);
        for (int i = 0; i < 8; ++i) node.insert(0, open).append("]}");
        return TestScene(TestScene::holding(node)).count().drawCalls;
    };
    EXPECT_EQ(insideEightClips(0), 10U);
    EXPECT_THROW(insideEightClips(1), InputError);
}

TEST(SpriteBatch, AChildFollowsItsParentsNewSizeOnlyOnceItIsPosed) {
    const std::string later =
        R"({"type": "Sequence", "actions": [{"type": "DelayTime", "duration": 0.5}, {"type": "Show"}]})";
    EXPECT_EQ(leftOfBatchedChild(later, 20), 16);
    EXPECT_EQ(leftOfBatchedChild(later, 40), 0);
    EXPECT_EQ(leftOfBatchedChild(R"({"type": "MoveBy", "duration": 0.05, "position": [0, 0]})", 20), 16);
    EXPECT_EQ(leftOfBatchedChild(R"({"type": "MoveBy", "duration": 1, "position": [0, 0]})", 20), 0);
}

}  // namespace quadshot::testing
