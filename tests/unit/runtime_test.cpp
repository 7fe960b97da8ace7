#include <gmock/gmock.h>

#include "core/runtime/ease.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {

TEST(Scheduler, RunsByPriorityAndTakesChangesDuringAnUpdate) {
    TestScene scene(TestScene::holding(""));
    Scheduler& scheduler = scene.scene.director.scheduler;
    std::string log;
    const auto logging = [&](char letter, int priority) {
        return Component{[&log, letter](const Tick& /*tick*/) { log += letter; }, {letter}, true, priority};
    };
    scheduler.add(0, logging('c', 5));
    scheduler.add(0, logging('a', -1));
    scheduler.add(0, logging('d', 5));
    scheduler.add(0, logging('e', 6));
    const auto meddle = [&](const Tick& tick) {
        tick.scheduler.remove(0, "meddler");
        tick.scheduler.remove(0, "d");
        tick.scheduler.setEnabled(0, "e", false);
        tick.scheduler.add(0, logging('b', 1));
    };
    scheduler.add(0, {meddle, "meddler"});
    scene.frame(0);
    EXPECT_EQ(std::exchange(log, ""), "ac");
    EXPECT_TRUE(scheduler.setEnabled(0, "e", true));
    EXPECT_FALSE(scheduler.remove(0, "d"));
    scene.frame(1);
    EXPECT_EQ(log, "abce");
}

TEST(Director, AnnouncesItsEventsInOrderAndSkipsTheTickWhilePaused) {
    using enum Director::Event;
    TestScene scene(TestScene::holding(R"({"name": "a", "components": [{"type": "Velocity", "velocity": [60, 0]}]})",
                                       R"("paused": [[1, 3]],)"));
    std::vector<Director::Event> events;
    scene.scene.director.listen([&](Director::Event event) { events.push_back(event); });
    scene.frame(0);
    scene.frame(1);
    EXPECT_EQ(events, (std::vector{AfterUpdate, AfterVisit, AfterDraw, AfterVisit, AfterDraw}));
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
