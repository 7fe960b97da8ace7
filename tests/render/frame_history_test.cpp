#include "core/render/frame_history.h"

#include <gtest/gtest.h>

#include "tests/render/open_backend.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {

TEST(FrameHistory, FindsTheStillStartOfAFrame) {
    TestScene scene(TestScene::holding(R"({"type": "Sprite", "image": "red.png", "repeat": {"count": 5}},
        {"type": "Sprite", "image": "red.png", "actions": [{"type": "MoveBy", "duration": 0.1, "position": [5, 0]}]})"));
    FrameHistory history;
    EXPECT_EQ(history.compareAndKeep(scene.frame(0).list).backdrop, 0U);
    const FrameHistory::FrameDiff moving = history.compareAndKeep(scene.frame(20).list);
    EXPECT_EQ(moving.backdrop, 5U);
    EXPECT_FALSE(moving.isSame);
    EXPECT_TRUE(history.compareAndKeep(scene.frame(21).list).isSame);
}

}  // namespace quadshot::testing
