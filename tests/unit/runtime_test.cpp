#include <gmock/gmock.h>

#include "core/runtime/ease.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {

TEST(Scheduler, RunsByPriorityAndThenInOrderOfArrival) {
    TestScene scene(TestScene::holding(""));
    std::string log;
    const auto add = [&](char letter, int priority, bool enabled = true) {
        scene.scene.director.scheduler.add(
            0, {[&log, letter](NodeRef /*target*/, float /*dt*/) { log += letter; }, enabled, priority});
    };
    add('b', 5);
    add('a', -1);
    add('x', 0, false);
    add('c', 5);
    scene.frame(0);
    EXPECT_EQ(log, "abc");
}

TEST(Director, SkipsTheTickWhilePaused) {
    TestScene scene(TestScene::holding(R"({"name": "a", "components": [{"type": "Velocity", "velocity": [60, 0]}]})",
                                       R"("paused": [[1, 3]],)"));
    scene.frame(2);
    EXPECT_EQ(scene.node("/a").transform.position.x, 0);
    scene.frame(4);
    EXPECT_FLOAT_EQ(scene.node("/a").transform.position.x, 2);
}

TEST(Ease, EveryCurveRunsFromZeroToOne) {
    const std::vector<std::string> names = easeNames();
    EXPECT_EQ(names.size(), 33U);
    for (const std::string& name : names) {
        TestScene scene(TestScene::holding(
            R"({"name": "a", "actions": [{"type": "MoveBy", "duration": 0.5, "position": [100, 0], "ease": ")" + name +
            "\"}]}"));
        scene.frame(0);
        EXPECT_NEAR(scene.node("/a").transform.position.x, 0, 0.3) << name;
        scene.frame(31);
        EXPECT_NEAR(scene.node("/a").transform.position.x, 100, 0.3) << name;
    }
}

TEST(Particles, DependOnTheirSeedAlone) {
    const auto lastPosition = [](const std::string& seed) {
        TestScene scene(
            TestScene::holding(R"({"type": "ParticleSystem", "file": "fountain.plist", "seed": )" + seed + "}"));
        return scene.frame(30).list.commands.at(0)->vertices[0].position.x;
    };
    EXPECT_EQ(lastPosition("1"), lastPosition("1"));
    EXPECT_NE(lastPosition("1"), lastPosition("2"));
}

}  // namespace quadshot::testing
