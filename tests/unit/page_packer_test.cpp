#include "core/image/page_packer.h"

#include <random>

#include <gtest/gtest.h>

namespace quadshot::testing {

TEST(PagePacker, PutsEachRectangleOnItsPageAndOverNoOther) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        std::mt19937 random(seed);
        const PageRules rules{.largest = {128, 64},
                              .turns = seed % 2 == 0,
                              .isPowerOfTwo = seed % 3 == 0,
                              .triesSmallerPages = seed >= 10};
        std::vector<Size> sizes(40);
        for (Size& size : sizes) size = {static_cast<int>(random() % 80) + 1, static_cast<int>(random() % 80) + 1};
        const PackedSizes packed = packPages(sizes, rules);
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            const auto& place = packed.places[i];
            if (!rules.triesSmallerPages) {
                ASSERT_EQ(place.has_value(), sizes[i].height <= 64 || (rules.turns && sizes[i].width <= 64));
            }
            if (!place) continue;
            EXPECT_EQ(place->isTurned ? place->box.height() : place->box.width(), sizes[i].width);
            EXPECT_EQ(place->isTurned ? place->box.width() : place->box.height(), sizes[i].height);
            EXPECT_TRUE(PixelBox::of(packed.pages.at(place->page)).contains(place->box));
            EXPECT_TRUE(PixelBox::of(rules.largest).contains(place->box));
            for (const auto& other : std::span(packed.places).first(i))
                EXPECT_FALSE(other && other->page == place->page && other->box.overlaps(place->box));
        }
    }
}

TEST(PagePacker, FillsAPageAndCutsTheLastDown) {
    const std::vector<Size> sizes(17, Size{16, 16});
    EXPECT_EQ(packPages(sizes, {.largest = {64, 64}}).pages, (std::vector<Size>{{64, 64}, {16, 16}}));
}

}  // namespace quadshot::testing
