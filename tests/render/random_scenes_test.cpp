#include <gtest/gtest.h>

#include "core/base/text.h"
#include "gl/painter.h"
#include "tests/support/random_scene.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {

class RandomScenes : public ::testing::Test {
protected:
    RandomScenes() {
        gl::prepareEnvironment(false);
        executor.emplace(gl::openContext("auto"));
    }

    /// QUADSHOT_SEEDS asks for a longer run.
    static unsigned seeds() {
        const char* asked = std::getenv("QUADSHOT_SEEDS");
        return static_cast<unsigned>(parseInteger(asked != nullptr ? asked : "").value_or(200));
    }

    std::optional<gl::Executor> executor;
};

TEST_F(RandomScenes, EveryKindOfBatchingGivesTheSamePixels) {
    std::size_t saved = 0;
    for (unsigned seed = 0; seed < seeds(); ++seed) {
        TestScene scene(randomScene(seed));
        const DrawList& engine = scene.frame(static_cast<int>(seed % 5)).list;
        const Image picture = gl::paintPlainly(*executor, engine);
        DrawList other = engine;
        batch(scene.scene.director.plan(), *scene.scene.description.engine, Batching::Off, other);
        ASSERT_EQ(other.draws.size(), engine.commands.size()) << "seed " << seed;
        ASSERT_TRUE(gl::paintPlainly(*executor, other) == picture) << "off, seed " << seed;
        batch(scene.scene.director.plan(), *scene.scene.description.engine, Batching::Optimized, other);
        ASSERT_LE(other.draws.size(), engine.draws.size()) << "seed " << seed;
        ASSERT_TRUE(gl::paintPlainly(*executor, other) == picture) << "optimized, seed " << seed;
        saved += engine.draws.size() - other.draws.size();
    }
    EXPECT_GT(saved, seeds()) << "the scenes give the optimiser too little to do";
}

TEST_F(RandomScenes, ShortCutsAndSkippedFramesChangeNoPixelAndNoCount) {
    for (unsigned seed = 0; seed < seeds(); ++seed) {
        TestScene quick(randomScene(seed));
        TestScene plain(randomScene(seed));
        plain.scene.director.takesShortCuts = false;
        gl::Painter painter(*executor, true);
        FrameCounter counter;
        for (int number = 0; number < 10; ++number) {
            const Frame& expected = plain.frame(number);
            if (seed % 3 == 0 && number % 4 != 3) continue;
            const Frame& frame = quick.frame(number);
            ASSERT_EQ(toText(counter.count(frame).toJson()), toText(FrameCounter(false).count(expected).toJson()))
                << "seed " << seed;
            ASSERT_TRUE(*painter.paint(frame.list) == gl::paintPlainly(*executor, expected.list))
                << "seed " << seed << ", frame " << number;
        }
    }
}

}  // namespace quadshot::testing
