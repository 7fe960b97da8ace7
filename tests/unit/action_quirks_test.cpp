#include <string>
#include <utility>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/test_scene.h"

namespace quadshot::testing {

TEST(Spawn, AShorterActionStartsFromWhatTheEarlierOnesHaveSet) {
    const auto scaleAtFrame1 = [](const std::string& actions) {
        TestScene scene(TestScene::holding(R"({"name": "a", "actions": [{"type": "Sequence", "actions": [
            {"type": "DelayTime", "duration": 0.5}, {"type": "Spawn", "actions": [)" +
                                               actions + "]}]}]}",
                                           R"("fps": 1,)"));
        scene.frame(1);
        return std::pair(scene.node("/a").transform.scale.x, scene.diagnostics.has(Warning::SpawnQuirk));
    };
    const std::string longer = R"({"type": "ScaleTo", "duration": 2, "scale": 9})";
    const std::string shorter = R"({"type": "ScaleTo", "duration": 1, "scale": 5})";
    using ::testing::FloatNear;
    using ::testing::Pair;
    // The longer one has reached 3, and the shorter one is half way from there.
    EXPECT_THAT(scaleAtFrame1(longer + "," + shorter), Pair(FloatNear(4, 1e-3F), true));
    EXPECT_THAT(scaleAtFrame1(shorter + "," + longer), Pair(FloatNear(3, 1e-3F), false));
    // Two of one length are a pair that starts together, even if a longer action follows.
    EXPECT_THAT(scaleAtFrame1(shorter + "," + shorter + R"(, {"type": "DelayTime", "duration": 2})"),
                Pair(FloatNear(3, 1e-3F), false));
}

TEST(Spawn, RunsALongListOfEverLongerActions) {
    constexpr int count = 2000;
    std::string actions;
    for (int i = 1; i <= count; ++i)
        actions += fmt::format(R"({}{{"type": "MoveBy", "duration": {}e-4, "position": [1, 0]}})", i > 1 ? "," : "", i);
    TestScene scene(
        TestScene::holding(R"({"name": "a", "actions": [{"type": "Spawn", "actions": [)" + actions + "]}]}"));
    scene.frame(20);
    EXPECT_NEAR(scene.node("/a").transform.position.x, count, 1);
    EXPECT_FALSE(scene.diagnostics.has(Warning::SpawnQuirk));
}

TEST(RemoveSelf, LeavesTheNotificationNodeButNotItsChildren) {
    TestScene scene(TestScene::holding("", R"("notification": {"type": "Sprite", "frame": "coin.png",
        "actions": [{"type": "Sequence", "actions": [{"type": "RemoveSelf"}]}],
        "children": [{"type": "Sprite", "frame": "gem.png", "actions": [{"type": "RemoveSelf"}]}]},)"));
    EXPECT_THAT(scene.order(1), ::testing::ElementsAre("/@notification"));
    EXPECT_TRUE(scene.diagnostics.has(Warning::RemoveSelfQuirk));
}

TEST(TinyFrame, IsWarnedOfWhereTheDefaultCameraSeesNothing) {
    const auto warns = [](const std::string& keys) {
        return TestScene("{" + keys + R"(, "root": {"type": "LayerColor"}})").diagnostics.has(Warning::TinyFrame);
    };
    EXPECT_TRUE(warns(R"("size": [8, 8])"));
    EXPECT_TRUE(warns(R"("size": [100, 11])"));
    EXPECT_FALSE(warns(R"("size": [8, 12])"));
    EXPECT_FALSE(warns(R"("size": [8, 8], "defaultCamera": false)"));
}

}  // namespace quadshot::testing
