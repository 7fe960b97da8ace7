#include "core/image/change_clusters.h"

#include <algorithm>
#include <vector>

#include <gtest/gtest.h>

#include "core/image/compare.h"

namespace quadshot {
namespace {

TEST(ChangeClusters, JoinsNearPixelsAndLeavesOutThoseWithinTheTolerance) {
    const Image expected({400, 200}, black);
    Image actual = expected;
    actual.at(10, 10) = actual.at(13, 12) = actual.at(399, 199) = white;
    actual.at(200, 100) = {1, 1, 1, 255};
    const std::vector<PixelBox> clusters{{10, 10, 14, 13}, {399, 199, 400, 200}};
    EXPECT_EQ(findChangeClusters(paintDifference(expected, actual, {.levels = 1}), 10), clusters);
}

TEST(ChangeClusters, CoversEveryPixelWithNoMoreThanWereAskedFor) {
    Image difference({400, 200}, white);
    std::vector<PixelBox> changed;
    for (int x = 0; x < 400; x += 37) changed.push_back({x, x * 7 % 200, x + 1, x * 7 % 200 + 1});
    for (const PixelBox& pixel : changed) difference.at(pixel.x0, pixel.y0) = beyondToleranceColor;
    for (const std::size_t max : {1U, 5U, 100U}) {
        const std::vector<PixelBox> clusters = findChangeClusters(difference, max);
        EXPECT_LE(clusters.size(), max);
        for (const PixelBox& pixel : changed)
            EXPECT_TRUE(std::ranges::any_of(clusters, [&](const PixelBox& box) { return box.contains(pixel); }));
    }
}

}  // namespace
}  // namespace quadshot
