#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/test_scene.h"

namespace quadshot::testing {
namespace {

std::string cubeWith(const std::string& keys) {
    return R"({"type": "Sprite3D", "model": "cube.obj", "image": "cube.png", "scale": 8, )" + keys + "}";
}

/// Makes a sprite named "a" that runs one action.
std::string running(const std::string& action, int fps) {
    return TestScene::holding(R"({"name": "a", "type": "Sprite", "frame": "coin.png", "actions": [)" + action + "]}",
                              fmt::format(R"("fps": {},)", fps));
}

float xAt(TestScene& scene, int frame) {
    scene.frame(frame);
    return scene.node("/a").transform.position.x;
}

}  // namespace

TEST(LabelCrop, TakesLengthsInAScaledLabelForTexels) {
    TestScene scene(TestScene::holding(R"({"type": "Label", "font": "font.fnt", "text": "G", "fontSize": 32,
        "dimensions": [40, 14], "anchorPoint": [0, 0]})"));
    // The letter's top is 10 above the box's bottom, so 10 texels stay, which are 20 pixels tall.
    const auto quad = scene.frame().list.commands.at(0)->vertices;
    EXPECT_EQ(quad[0].position.y, 10);
    EXPECT_EQ(quad[1].position.y, -10);
    EXPECT_TRUE(scene.diagnostics.has(Warning::LabelCropQuirk));
}

TEST(Notification, IsOneNodeEvenWithRepeat) {
    TestScene scene(TestScene::holding("", R"("notification": {"type": "LayerColor", "repeat": {"count": 3}},)"));
    EXPECT_EQ(scene.count().drawCalls, 1U);
    EXPECT_TRUE(scene.diagnostics.has(Warning::IgnoredKey));
}

TEST(Notification, NeitherCullsNorSortsItsMeshes) {
    const std::string nearer = cubeWith(R"("name": "near", "opacity": 9, "position": [900, 0], "positionZ": 9)");
    const std::string farther = cubeWith(R"("name": "far", "opacity": 9, "position": [32, 32])");
    TestScene scene(TestScene::holding("", R"("notification": {"children": [)" + nearer + "," + farther + "]},"));
    EXPECT_THAT(scene.order(), ::testing::ElementsAre("/@notification/near", "/@notification/far"));
}

TEST(Mesh, LeavesTheDepthTestOnForTheRestOfItsLane) {
    TestScene scene(TestScene::holding(R"({"type": "LayerColor", "globalZOrder": -3}, {"type": "LayerColor"},
        {"type": "LayerColor", "globalZOrder": -1},)" +
                                       cubeWith(R"("position": [32, 32], "globalZOrder": -2)")));
    std::vector<Depth> depths;
    for (const Draw& draw : scene.frame().list.draws) depths.push_back(draw.state.depthOf(*draw.material));
    EXPECT_THAT(depths, ::testing::ElementsAre(Depth::Ignore, Depth::TestAndWrite, Depth::Test, Depth::Ignore));
    const Draw& after = scene.frame().list.draws.at(2);
    EXPECT_EQ(after.state.culledFaceOf(*after.material), RasterState::Cull::None);
    EXPECT_TRUE(scene.diagnostics.has(Warning::MeshDepthQuirk));
}

TEST(Layer, AppliesItsPositionZTwice) {
    TestScene scene(TestScene::holding(R"({"type": "LayerColor", "positionZ": 5})"));
    const Command& layer = *scene.frame().list.commands.at(0);
    EXPECT_EQ(transformPoint(*layer.model, layer.vertices[0].position).z, 10);
    EXPECT_TRUE(scene.diagnostics.has(Warning::LayerDepthQuirk));
}

TEST(RenderTexture, AboveZeroShowsTheFrameBefore) {
    TestScene scene(
        TestScene::holding(R"({"type": "RenderTexture", "textureSize": [8, 8], "globalZOrder": 1, "content": [
        {"type": "LayerColor", "globalZOrder": 1, "components": [{"type": "Velocity", "velocity": [1, 0]}]}]})",
                           R"("fps": 1,)"));
    EXPECT_THAT(scene.frame(0).list.earlierTargets, ::testing::IsEmpty());
    const DrawList& earlier = *scene.frame(5).list.earlierTargets.at(0);
    EXPECT_EQ((*earlier.commands.at(0)->model)[3].x, 4);
}

TEST(RenderTexture, HasATextureForEachCopy) {
    TestScene scene(TestScene::holding(
        R"({"type": "RenderTexture", "textureSize": [8, 8], "globalZOrder": -1, "repeat": {"count": 3}})"));
    EXPECT_EQ(scene.count().drawCalls, 3U);
}

TEST(Repeat, ShowsTooLittleOnTheTickThatEntersARound) {
    TestScene scene(running(
        R"({"type": "Repeat", "times": 2, "action": {"type": "MoveBy", "duration": 1.5, "position": [60, 0]}})", 1));
    EXPECT_NEAR(xAt(scene, 2), 70, 1e-3F);
    EXPECT_NEAR(xAt(scene, 3), 120, 1e-3F);
    EXPECT_FALSE(scene.diagnostics.has(Warning::RepeatQuirk));
}

TEST(Repeat, GoesBackIfRoundingPutsItsEndPastOne) {
    TestScene scene(running(
        R"({"type": "Repeat", "times": 5, "action": {"type": "MoveBy", "duration": 1.73, "position": [10, 0]}})", 60));
    EXPECT_NEAR(xAt(scene, 600), 40, 1e-3F);
    EXPECT_TRUE(scene.diagnostics.has(Warning::RepeatQuirk));
}

TEST(Sequence, RunsItsEarlierStepsAgainWhenAnEaseGoesBack) {
    // BounceOut rises past 0.9 once, and falls back to 0.75 at 6/11 of the time.
    TestScene scene(running(R"({"type": "Sequence", "ease": "BounceOut", "actions": [
        {"type": "MoveBy", "duration": 0.1, "position": [10, 0]}, {"type": "DelayTime", "duration": 0.8},
        {"type": "DelayTime", "duration": 0.1}]})",
                            60));
    EXPECT_NEAR(xAt(scene, 22), 10, 1e-3F);
    EXPECT_NEAR(xAt(scene, 33), 20, 1e-3F);
}

TEST(Animate, RestoresTheFrameThatItStartedFrom) {
    TestScene scene(
        running(R"({"type": "Sequence", "actions": [{"type": "Animate", "frames": ["arrow.png"], "delay": 1},
        {"type": "Animate", "frames": ["coin.png"], "delay": 1, "restoreOriginalFrame": true}]})",
                2));
    scene.frame(3);
    EXPECT_EQ(scene.node("/a").transform.contentSize.x, 32);
    scene.frame(9);
    EXPECT_EQ(scene.node("/a").transform.contentSize.x, 64);
}

TEST(Animate, DoesNotGoBackWithItsEase) {
    TestScene scene(running(R"({"type": "Animate", "delay": 0.2, "ease": "BounceOut",
        "frames": ["coin.png", "coin.png", "coin.png", "coin.png", "arrow.png"]})",
                            60));
    scene.frame(33);
    EXPECT_EQ(scene.node("/a").transform.contentSize.x, 64);
}

}  // namespace quadshot::testing
