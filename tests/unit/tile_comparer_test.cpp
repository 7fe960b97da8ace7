#include "core/fix/tile_comparer.h"

#include <array>

#include <gtest/gtest.h>

#include "core/analysis/advice.h"
#include "core/render/backend_registry.h"
#include "core/render/cpu/backend_entry.h"
#include "tests/support/random_scene.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {

class ComparedTiles : public ::testing::Test {
protected:
    /// The frame has several tiles, and the last of each row and column is cut.
    static DrawList enlarged(DrawList list) {
        constexpr int scale = 3;
        list.earlierTargets.clear();
        list.size = {list.size.width * scale - 7, list.size.height * scale - 7};
        for (View& view : list.views) {
            PixelBox& box = view.viewport;
            if (view.target == nullptr) box = {box.x0 * scale, box.y0 * scale, box.x1 * scale, box.y1 * scale};
        }
        return list;
    }

    std::unique_ptr<Backend> backend =
        BackendRegistry({cpu::backendEntry(CoreUse::Shared)}, CoreUse::Shared).open("cpu");
    TileComparer comparer{*backend};
};

TEST_F(ComparedTiles, DifferAsWholePicturesDo) {
    std::size_t moved = 0;
    for (unsigned seed = 0; seed < seeds(); ++seed) {
        TestScene earlier(randomScene(seed));
        TestScene later(randomScene(seed));
        for (int number = 0; number < 2; ++number) {
            const DrawList before = enlarged(earlier.frame(number).list);
            DrawList after = enlarged(later.frame(number * 3).list);
            if (seed % 2 == 0 && !after.draws.empty())
                after.draws[seed / 2 % after.draws.size()].state.scissor = PixelBox{0, 0, 70, 90};
            const ImageDifference whole = compareFrames(backend->paint(before), backend->paint(after));
            for (const char* time : {"first", "second"}) {
                const ImageDifference found = comparer.compare(before, after);
                ASSERT_EQ(found.pixels, whole.pixels) << time << " time, seed " << seed;
                ASSERT_EQ(found.largest, whole.largest) << time << " time, seed " << seed;
            }
            moved += whole.pixels > 0 ? 1 : 0;
        }
    }
    EXPECT_GT(moved, seeds() / 4);
}

TEST_F(ComparedTiles, AreNotPaintedIfTheyAreDrawnAlikeOrWereComparedBefore) {
    const auto sceneWith = [](const std::string& color) {
        return TestScene::holding(R"({"type": "LayerColor", "contentSize": [20, 20], "color": ")" + color + R"("})");
    };
    TestScene red(sceneWith("#ff0000"));
    TestScene same(sceneWith("#ff0000"));
    TestScene blue(sceneWith("#0000ff"));
    EXPECT_EQ(comparer.compare(red.frame().list, same.frame().list).pixels, 0U);
    EXPECT_EQ(backend->drawsIssued(), 0U);
    EXPECT_EQ(comparer.compare(red.frame().list, blue.frame().list).pixels, 400U);
    EXPECT_EQ(comparer.compare(same.frame().list, blue.frame().list).pixels, 400U);
    EXPECT_EQ(backend->drawsIssued(), 2U);
}

namespace {

/// The frame takes two bands, and the bar crosses from one into the other.
std::string tallBar(const std::string& color) {
    return R"({"size": [2000, 2000], "root": {"children": [
        {"type": "LayerColor", "position": [70, 100], "contentSize": [10, 1800], "color": ")" +
           color + R"("}]}})";
}

}  // namespace

TEST_F(ComparedTiles, OfALargeFrameAreAllCompared) {
    TestScene red(tallBar("#ff0000"));
    TestScene blue(tallBar("#0000ff"));
    EXPECT_EQ(comparer.compare(red.frame().list, blue.frame().list).pixels, 18'000U);
    const std::array<PixelBox, 2> ignored{{{0, 0, 75, 150}, {0, 1800, 2000, 1810}}};
    EXPECT_EQ(comparer.compareOutside(red.frame().list, blue.frame().list, ignored).pixels, 18'000U - 250 - 100);
}

TEST_F(ComparedTiles, OfALargeFrameGiveThePlacesOfMovedPixels) {
    TestScene red(tallBar("#ff0000"));
    TestScene blue(tallBar("#0000ff"));
    std::unordered_set<Fingerprint> reported;
    const std::vector<Vec2> moved = comparer.findMovedPixels(red.frame().list, blue.frame().list, {}, reported);
    ASSERT_EQ(moved.size(), 18'000U);
    EXPECT_EQ(moved.front(), Vec2(70.5F, 100.5F));
    EXPECT_EQ(moved.back(), Vec2(79.5F, 1899.5F));
}

}  // namespace quadshot::testing
