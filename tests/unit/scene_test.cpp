#include <gmock/gmock.h>

#include "tests/support/test_scene.h"

namespace quadshot::testing {

using ::testing::ElementsAre;

TEST(RenderFlow, ASecondFrameOfAStillSceneRecomputesNoMatrix) {
    for (const bool shortCuts : {true, false}) {
        TestScene scene(TestScene::holding(
            R"({"rotation": 5, "children": [{"name": "a", "type": "Sprite", "frame": "coin.png", "children": [{}]}, {}]})"));
        scene.scene.director.takesShortCuts = shortCuts;
        NodeTree& tree = scene.scene.director.stage().tree;
        // A matrix that is computed again loses this mark.
        const auto matricesComputedIn = [&](int frame) {
            constexpr float mark = 7;
            for (NodeId id = 0; id < tree.size(); ++id) tree[id].local[2].z = tree[id].world[2].z = mark;
            scene.frame(frame);
            int count = 0;
            for (NodeId id = 0; id < tree.size(); ++id) {
                const Node& node = tree[id];
                count += (node.local[2].z != mark) + (node.world[2].z != mark);
            }
            return count;
        };
        EXPECT_EQ(matricesComputedIn(0), 10);
        EXPECT_EQ(matricesComputedIn(1), 0);
        tree.editTransform(scene.id("/Node/a")).scale.z = 2;
        EXPECT_EQ(matricesComputedIn(2), 3) << "its two, and its child's world matrix";
    }
}

TEST(SpriteBatch, RewritesOnlyTheQuadsThatChanged) {
    TestScene scene(TestScene::holding(
        R"({"name": "batch", "type": "SpriteBatchNode", "image": "game.png", "components": [{"type": "Velocity", "spin": 9}], "children": [
        {"type": "Sprite", "frame": "coin.png", "repeat": {"count": 9}},
        {"type": "Sprite", "frame": "coin.png", "components": [{"type": "Velocity", "spin": 90}]}]})"));
    const std::span<const Vertex> vertices = scene.frame(0).list.commands.at(0)->vertices;
    ASSERT_EQ(vertices.size(), 40U);
    // A quad that is written again loses this mark.
    for (const Vertex& vertex : vertices) const_cast<Vertex&>(vertex).color = black;
    EXPECT_EQ(std::ranges::count(scene.frame(1).list.commands.at(0)->vertices, white, &Vertex::color), 4);
}

TEST(NodePaths, EveryNodeIsFoundAtItsOwnPath) {
    TestScene scene(
        TestScene::holding(R"({"name": "a/b[0]\\"}, {"name": "row", "repeat": {"count": 2}}, {"name": "row"},
        {"type": "ClippingNode", "stencil": {}}, {"type": "RenderTexture", "textureSize": [4, 4], "content": [{}]})",
                           R"("notification": {"children": [{}]},)"));
    std::vector<std::string> paths;
    for (NodeId id = 0; id < scene.scene.director.stage().tree.size(); ++id)
        EXPECT_EQ(scene.id(paths.emplace_back(scene.scene.paths().of(id))), id);
    EXPECT_THAT(paths, ::testing::IsSupersetOf({R"(/a\/b\[0\]\\)", "/row[2]", "/ClippingNode/@stencil",
                                                "/RenderTexture/@content/Node", "/@notification/Node"}));
}

TEST(Layering, DrawsBreadthFirstAndKeepsAClipTogether) {
    TestScene scene(TestScene::holding(R"({"name": "list", "layeredBatching": true, "children": [
        {"name": "a", "type": "LayerColor", "contentSize": [4, 4], "children": [{"name": "in", "type": "LayerColor", "contentSize": [2, 2]}]},
        {"name": "clip", "type": "ClippingNode", "position": [10, 0], "stencil": {"type": "LayerColor", "contentSize": [4, 4]},
         "children": [{"name": "deep", "children": [{"name": "in", "type": "LayerColor", "contentSize": [4, 4]}]}]},
        {"name": "b", "type": "LayerColor", "position": [20, 0], "contentSize": [4, 4]}]})"));
    EXPECT_THAT(scene.order(), ElementsAre("/list/a", "/list/clip", "/list/clip/@stencil", "/list/clip/deep/in",
                                           "/list/b", "/list/a/in"));
    EXPECT_FALSE(scene.diagnostics.has(Warning::LayeringSwapsOverlap));
}

TEST(Layering, NamesAPairThatItSwapped) {
    TestScene scene(TestScene::holding(R"({"name": "list", "layeredBatching": true, "children": [
        {"name": "a", "children": [{"name": "in", "type": "LayerColor"}]}, {"name": "b", "type": "LayerColor"}]})"));
    scene.frame();
    EXPECT_THAT(scene.diagnostics.takeNew().at(0).message, ::testing::HasSubstr("/list/a/in over /list/b"));
}

TEST(Statistics, OverdrawIsTheAreaInsideTheFrameAndTheClip) {
    const auto overdraw = [](std::string_view children) {
        return TestScene(TestScene::holding(children)).count().overdraw;
    };
    EXPECT_EQ(overdraw(R"({"type": "LayerColor"}, {"type": "LayerColor", "position": [32, 0]})"), 1.5);
    EXPECT_EQ(
        overdraw(
            R"({"type": "Sprite", "image": "red.png", "contentSize": [32, 32], "position": [32, 32], "rotation": 30})"),
        0.25);
    EXPECT_EQ(
        overdraw(
            R"({"type": "Sprite", "image": "red.png", "contentSize": [32, 32], "position": [0, 32], "rotation": 45})"),
        0.125);
    EXPECT_EQ(
        overdraw(
            R"({"type": "ClippingNode", "stencil": {"type": "LayerColor", "contentSize": [16, 64]}, "children": [{"type": "LayerColor"}]})"),
        0.25);
}

TEST(Statistics, ASubtreeCountsTheDrawsThatHoldAnyOfItsNodes) {
    TestScene scene(TestScene::holding(R"({"type": "Sprite", "image": "red.png"},
        {"name": "part", "children": [{"type": "Sprite", "image": "red.png"}, {"type": "Sprite", "image": "blue.png"}, {"type": "Sprite", "image": "blue.png", "position": [900, 0]}]},
        {"type": "LayerColor"})"));
    const Statistics part =
        countSubtrees(scene.frame(), scene.scene.director.stage().tree, std::array{scene.id("/part")})[0];
    EXPECT_THAT((std::array{part.drawCalls, part.vertices, part.nodes, part.culled, part.textures}),
                ElementsAre(2, 12, 4, 1, 2));
}

}  // namespace quadshot::testing
