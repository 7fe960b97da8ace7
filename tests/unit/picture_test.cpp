#include <atomic>
#include <cstdint>
#include <new>
#include <random>
#include <string>

#include <gtest/gtest.h>

#include "core/base/diagnostics.h"
#include "core/image/decode.h"
#include "core/image/parallel_bitmaps.h"
#include "core/image/reduce.h"
#include "core/image/thumbnail.h"

namespace quadshot {
namespace {

constexpr Color rust{200, 60, 20, 255};

Image frameWithBlock(PixelBox block, Color backdrop = black) {
    Image frame({1000, 600}, backdrop);
    frame.paste(Image({block.width(), block.height()}, rust), block.x0, block.y0);
    return frame;
}

Image noisyPicture(Size size) {
    std::minstd_rand random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    Image image(size);
    for (Color& pixel : image.pixels()) pixel = {static_cast<std::uint8_t>(random() >> 8), 90, 90, 255};
    return image;
}

TEST(Picture, TheSubjectHasAMarginThatStaysInTheFrame) {
    EXPECT_EQ(boxOfSubject(frameWithBlock({300, 200, 500, 400}), black), (PixelBox{284, 184, 516, 416}));
    EXPECT_EQ(boxOfSubject(frameWithBlock({300, 200, 500, 400}, white), black), (PixelBox{284, 184, 516, 416}));
    EXPECT_EQ(boxOfSubject(frameWithBlock({0, 590, 10, 600}), black), (PixelBox{0, 472, 128, 600}));
}

TEST(Picture, AFrameThatIsEmptyOrMostlyDrawnStaysWhole) {
    for (const PixelBox block : {PixelBox{}, PixelBox{50, 50, 950, 550}})
        EXPECT_EQ(boxOfSubject(frameWithBlock(block), black), (PixelBox{0, 0, 1000, 600}));
}

TEST(Picture, ChangesAreFoundOnEverySide) {
    const Image whole({20, 20}, black);
    Image part({10, 10}, black);
    EXPECT_TRUE(boxOfChanges(whole, part, {5, 6, 15, 16}).empty());
    part.at(4, 1) = part.at(2, 3) = part.at(8, 5) = part.at(5, 7) = rust;
    EXPECT_EQ(boxOfChanges(whole, part, {5, 6, 15, 16}), (PixelBox{7, 7, 14, 14}));
}

TEST(Picture, ShrinkingIgnoresTheColourOfClearPixels) {
    Image image({2, 1}, {0, 255, 0, 0});
    image.at(0, 0) = {255, 0, 0, 255};
    EXPECT_EQ(shrunk(image, 2), Image({1, 1}, {255, 0, 0, 128}));
}

TEST(Picture, ItIsExactIfThatFitsAndElseWithinItsBytes) {
    Image image = noisyPicture({400, 300});
    EXPECT_EQ(decodeImage({"exact", encodeWithin(image, {400, 1'000'000})}), image);
    for (const std::size_t bytes : {60'000U, 20'000U, 9'000U}) {
        const std::string file = encodeWithin(image, {400, bytes});
        EXPECT_TRUE(file.starts_with("\xFF\xD8") && file.size() <= bytes) << bytes;
    }
    image.at(0, 0) = transparent;
    EXPECT_EQ(decodeImage({"clear", encodeWithin(image, {400, 100'000})}).at(0, 0).a, 0);
}

TEST(Picture, PremultiplyingRoundsAsTheEngineDoes) {
    Image image({256, 256});
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    for (int alpha = 0; alpha < 256; ++alpha) {
        for (int x = 0; x < 256; ++x) image.at(x, alpha) = {byte(x), byte(255 - x), byte(x / 2), byte(alpha)};
    }
    image.premultiply();
    for (int alpha = 0; alpha < 256; ++alpha) {
        const auto scaled = [&](int value) { return byte(value * (alpha + 1) / 256); };
        for (int x = 0; x < 256; ++x)
            ASSERT_EQ(image.at(x, alpha), (Color{scaled(x), scaled(255 - x), scaled(x / 2), byte(alpha)}));
    }
}

TEST(ParallelBitmaps, EachIsMadeOnceAndTheFirstFailureIsThrown) {
    std::atomic<int> made = 0;
    const Bitmap sound([&] { return Image({++made, 1}); });
    const Bitmap first([]() -> Image { throw InputError("first"); });
    const Bitmap second([]() -> Image { throw std::bad_alloc(); });
    EXPECT_THROW(makeOnAllCores({&sound, &sound, &first, &second}), InputError);
    EXPECT_EQ(made, 1);
}

}  // namespace
}  // namespace quadshot
