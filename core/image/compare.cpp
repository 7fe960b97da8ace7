#include "core/image/compare.h"

#include <algorithm>
#include <cstdlib>

#include "core/base/limits.h"

namespace quadshot {
namespace {

int levelsBetween(Color a, Color b) {
    const int alpha = std::abs(a.a - b.a);
    // Nobody sees the colour of a transparent pixel, and PNG optimisers change it.
    if (a.a == 0 || b.a == 0) return alpha;
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), alpha});
}

Size sharedBy(const Image& a, const Image& b) {
    return {std::min(a.size().width, b.size().width), std::min(a.size().height, b.size().height)};
}

/// Calls `callback(x, y, levels)` for each pixel of both images that differs and is not ignored.
template <typename Callback>
void forEachChange(const Image& expected, const Image& actual, const Tolerance& tolerance, Callback callback) {
    const Size shared = sharedBy(expected, actual);
    for (int y = 0; y < shared.height; ++y) {
        if (haveSameColors(expected.row(y), actual.row(y))) continue;
        for (int x = 0; x < shared.width; ++x) {
            const Color a = expected.at(x, y);
            const Color b = actual.at(x, y);
            const auto ignores = [&](const PixelBox& box) { return box.contains({x, y, x + 1, y + 1}); };
            if (a == b || std::ranges::any_of(tolerance.ignore, ignores)) continue;
            if (const int levels = levelsBetween(a, b); levels > 0) callback(x, y, levels);
        }
    }
}

}  // namespace

ImageDifference compareImages(const Image& expected, const Image& actual, const Tolerance& tolerance) {
    ImageDifference difference;
    forEachChange(expected, actual, tolerance, [&](int x, int y, int levels) {
        difference.largest = std::max(difference.largest, levels);
        if (levels <= tolerance.levels) return;
        ++difference.pixels;
        difference.box = difference.box.unite({x, y, x + 1, y + 1});
    });
    return difference;
}

Image paintDifference(const Image& expected, const Image& actual, const Tolerance& tolerance) {
    constexpr Color within{240, 200, 0, 255};
    const Size size{std::max(expected.size().width, actual.size().width),
                    std::max(expected.size().height, actual.size().height)};
    checkImageSize(size, {});
    Image picture(size, beyondToleranceColor);
    const Size shared = sharedBy(expected, actual);
    for (int y = 0; y < shared.height; ++y) {
        for (int x = 0; x < shared.width; ++x) {
            const Color pixel = expected.at(x, y).a == 0 ? transparent : expected.at(x, y);
            const auto grey = static_cast<std::uint8_t>(190 + (pixel.r + 2 * pixel.g + pixel.b) / 16);
            picture.at(x, y) = {grey, grey, grey, 255};
        }
    }
    forEachChange(expected, actual, tolerance, [&](int x, int y, int levels) {
        picture.at(x, y) = levels > tolerance.levels ? beyondToleranceColor : within;
    });
    return picture;
}

}  // namespace quadshot
