#include <algorithm>
#include <string>
#include <utility>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/test_scene.h"

namespace quadshot::testing {
namespace {

constexpr std::string_view creatorRules = R"("engine": "creator-2",)";

/// The lowest and the highest x of the first command.
std::pair<float, float> spanOfFirstCommand(TestScene& scene) {
    const auto [low, high] = std::ranges::minmax(scene.frame().list.commands.at(0)->vertices, {},
                                                 [](const Vertex& vertex) { return vertex.position.x; });
    return {low.position.x, high.position.x};
}

}  // namespace

TEST(NineSlice, LeavesTrimmedMarginsEmptyUnderCocos2dxOnly) {
    // key.png is 48 wide, of which 14 are trimmed on the left and 2 on the right. Its caps are 3 and 24.
    const auto span = [](int width, bool flipX, std::string_view rules = "") {
        TestScene scene(TestScene::holding(
            fmt::format(R"({{"type": "Sprite", "frame": "key.png", "capInsets": [3, 4, 5, 4], "anchorPoint": [0, 0],
                            "contentSize": [{}, 40], "flipX": {}}})",
                        width, flipX),
            rules));
        return spanOfFirstCommand(scene);
    };
    EXPECT_EQ(span(100, false), std::pair(14.F, 98.F));
    EXPECT_EQ(span(100, true), std::pair(2.F, 86.F));
    EXPECT_EQ(span(30, false), std::pair(14.F, 41.F));
    EXPECT_EQ(span(30, true), std::pair(2.F, 29.F));
    EXPECT_EQ(span(20, false), std::pair(14.F, 34.F));
    EXPECT_EQ(span(100, false, creatorRules), std::pair(0.F, 100.F));
}

TEST(NineSlice, KeepsItsInsetsAsFractionsWhenItsFrameChanges) {
    TestScene scene(TestScene::holding(R"({"type": "Sprite", "frame": "coin.png", "capInsets": [8, 8, 16, 16],
        "anchorPoint": [0, 0], "actions": [{"type": "Animate", "frames": ["arrow.png"], "delay": 1}]})"));
    EXPECT_EQ(scene.frame(1).list.commands.at(0)->vertices[2].position.x, 16);
}

TEST(Label, WithNoGlyphToShowEndsTheBatch) {
    const auto drawCalls = [](const std::string& keys, std::string_view rules = "") {
        const std::string sprite = R"({"type": "Sprite", "frame": "coin.png"})";
        return TestScene(TestScene::holding(sprite + R"(, {"type": "Label", )" + keys + "}, " + sprite, rules))
            .count()
            .drawCalls;
    };
    EXPECT_EQ(drawCalls(R"("font": "font.fnt", "text": " ")"), 3U);
    EXPECT_EQ(drawCalls(R"("font": "font.fnt", "text": ".", "dimensions": [20, 1], "repeat": {"count": 2})"), 3U);
    EXPECT_EQ(drawCalls(R"("font": "font.fnt", "text": " ", "shadow": {})"), 2U);
    EXPECT_EQ(drawCalls(R"("font": "sans.ttf", "text": " ")"), 2U);
    EXPECT_EQ(drawCalls(R"("font": "font.fnt", "text": "")"), 1U);
    EXPECT_EQ(drawCalls(R"("font": "font.fnt", "text": " ", "position": [500, 0])"), 1U);
    EXPECT_EQ(drawCalls(R"("font": "font.fnt", "text": " ")", creatorRules), 1U);
}

TEST(Label, TintsItsShadowByTheCascadeAndNotByItsOwnColour) {
    TestScene scene(TestScene::holding(R"({"color": "#ff00ff", "cascadeColor": true, "children": [
        {"type": "Label", "font": "font.fnt", "text": "A", "color": "#000", "shadow": {"color": "#40ff80"}}]})"));
    EXPECT_EQ(scene.frame().list.commands.at(0)->vertices[0].color, (Color{0x40, 0, 0x80}));
}

}  // namespace quadshot::testing
