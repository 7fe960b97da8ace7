#include "core/render/frame_history.h"

#include <gtest/gtest.h>

#include "tests/render/open_backend.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {

TEST(FrameHistory, FindsTheStillStartOfAFrame) {
    TestScene scene(TestScene::holding(R"({"type": "Sprite", "image": "red.png", "repeat": {"count": 5}},
        {"type": "Sprite", "image": "red.png", "actions": [{"type": "MoveBy", "duration": 0.1, "position": [5, 0]}]})"));
    const std::unique_ptr<Backend> backend = openBackend();
    FrameHistory history(*backend);
    EXPECT_EQ(history.compareAndKeep(scene.frame(0).list).backdrop, 0U);
    const FrameHistory::FrameDiff moving = history.compareAndKeep(scene.frame(20).list);
    EXPECT_EQ(moving.backdrop, 5U);
    EXPECT_FALSE(moving.isSame);
    EXPECT_TRUE(history.compareAndKeep(scene.frame(21).list).isSame);
}

TEST(Backend, KnowsFromTheCompilerWhetherAProgramDependsOnTime) {
    const std::unique_ptr<Backend> backend = openBackend();
    const auto dependsOnTime = [&](const std::string& fragment) {
        return backend->dependsOnTime({.name = "mine", .fragment = {"mine.frag", fragment}, .customFragment = true});
    };
    for (const std::string uniform : {"CC_Time", "CC_SinTime", "CC_CosTime"})
        EXPECT_TRUE(dependsOnTime("void main() { gl_FragColor = " + uniform + "; }")) << uniform;
    EXPECT_FALSE(dependsOnTime("// Not CC_Time.\nuniform vec4 lifeTime;\nvoid main() { gl_FragColor = lifeTime; }"));
    EXPECT_TRUE(backend->dependsOnTime({.name = "mine",
                                        .vertex = {"mine.vert", "void main() { gl_Position = CC_Time; }"},
                                        .fragment = {"mine.frag", "void main() { gl_FragColor = vec4(1.0); }"},
                                        .customVertex = true,
                                        .customFragment = true}));
}

}  // namespace quadshot::testing
