#include <gtest/gtest.h>

#include "core/analysis/views.h"
#include "core/render/painter.h"
#include "tests/render/cpu_checks.h"
#include "tests/render/open_backend.h"
#include "tests/support/random_scene.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {

/// The parameter names the back end.
class RandomScenes : public ::testing::TestWithParam<std::string> {
protected:
    std::unique_ptr<Backend> backend = openBackend(GetParam());
};

TEST_P(RandomScenes, EveryKindOfBatchingGivesTheSamePixels) {
    std::size_t saved = 0;
    for (unsigned seed = 0; seed < seeds(); ++seed) {
        TestScene scene(randomScene(seed));
        const DrawList& engine = scene.frame(static_cast<int>(seed % 5)).list;
        const Image picture = backend->paint(engine);
        DrawList other = engine;
        batch(scene.scene.director.plan(), *scene.scene.description.engine, Batching::Off, other);
        ASSERT_EQ(other.draws.size(), engine.commands.size()) << "seed " << seed;
        ASSERT_TRUE(backend->paint(other) == picture) << "off, seed " << seed;
        batch(scene.scene.director.plan(), *scene.scene.description.engine, Batching::Optimized, other);
        ASSERT_LE(other.draws.size(), engine.draws.size()) << "seed " << seed;
        ASSERT_TRUE(backend->paint(other) == picture) << "optimized, seed " << seed;
        saved += engine.draws.size() - other.draws.size();
    }
    EXPECT_GT(saved, seeds()) << "the scenes give the optimiser too little to do";
}

// OpenGL gives a large frame no depth buffer unless a draw needs one.
TEST_P(RandomScenes, ALargeFrameHasThePixelsOfASmallOne) {
    constexpr Size large{2100, 2000};
    for (unsigned seed = 0; seed < seeds() / 5; ++seed) {
        TestScene scene(randomScene(seed));
        DrawList list = scene.frame().list;
        list.roundsFromTop = false;
        list.earlierTargets.clear();
        const Image small = backend->paint(list);
        const PixelBox corner = PixelBox::of(list.size).flipped(large.height);
        list.size = large;
        ASSERT_TRUE(backend->paint(list).cropped(corner) == small) << "seed " << seed;
    }
}

TEST_P(RandomScenes, ABandHasThePixelsOfTheWholeFrame) {
    for (unsigned seed = 0; seed < seeds() / 10; ++seed) {
        TestScene scene(randomScene(seed));
        const DrawList& list = scene.frame().list;
        const Image whole = backend->paint(list);
        for (const PixelBox band : {PixelBox::of(list.size), PixelBox{0, 64, list.size.width, list.size.height}}) {
            Image part;
            backend->paintPart(
                list, band, [](const PixelBox& /*box*/) { return true; }, part);
            ASSERT_TRUE(part == whole.cropped(band.flipped(list.size.height))) << "seed " << seed;
        }
    }
}

TEST_P(RandomScenes, ShortCutsAndSkippedFramesChangeNoPixelAndNoCount) {
    for (unsigned seed = 0; seed < seeds(); ++seed) {
        TestScene quick(randomScene(seed));
        TestScene plain(randomScene(seed));
        plain.scene.director.takesShortCuts = false;
        Painter painter(*backend, true);
        FrameCounter counter;
        for (int number = 0; number < 10; ++number) {
            const Frame& expected = plain.frame(number);
            if (seed % 3 == 0 && number % 4 != 3) continue;
            const Frame& frame = quick.frame(number);
            ASSERT_EQ(toText(counter.count(frame).toJson()), toText(FrameCounter(false).count(expected).toJson()))
                << "seed " << seed;
            ASSERT_TRUE(*painter.paint(frame.list) == backend->paint(expected.list))
                << "seed " << seed << ", frame " << number;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(, RandomScenes, ::testing::Values("egl", "cpu"), [](const auto& test) { return test.param; });

TEST(RandomScenesWithNoGl, LookAsOnGlInEveryViewAndTheSameAtEveryWidth) {
    const std::unique_ptr<Backend> gl = openBackend("egl");
    const std::unique_ptr<Backend> cpu = openBackend("cpu");
    for (unsigned seed = 0; seed < seeds(); ++seed) {
        TestScene scene(randomScene(seed));
        const DrawList& list = scene.frame(static_cast<int>(seed % 5)).list;
        ASSERT_TRUE(isTheSameAtEveryWidth(list, cpu->paint(list))) << "seed " << seed;
        for (const PictureView view : {PictureView::Color, PictureView::Overdraw, PictureView::Batches})
            ASSERT_TRUE(isCloseToGl(paintView(list, view, *cpu), paintView(list, view, *gl))) << "seed " << seed;
    }
}

}  // namespace quadshot::testing
