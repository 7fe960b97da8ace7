#include "core/image/compare.h"

#include <algorithm>
#include <cstdlib>

namespace quadshot {
namespace {

/// Calls `visit(x, y, levels)` for each pixel that differs and is not ignored.
template <typename Callback>
void forEachChange(const Image& expected, const Image& actual, const Tolerance& tolerance, Callback callback) {
    for (int y = 0; y < expected.size().height; ++y) {
        for (int x = 0; x < expected.size().width; ++x) {
            const Color a = expected.at(x, y);
            const Color b = actual.at(x, y);
            const auto ignores = [&](const PixelBox& box) { return box.contains({x, y, x + 1, y + 1}); };
            if (a == b || std::ranges::any_of(tolerance.ignore, ignores)) continue;
            callback(x, y,
                     std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)}));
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
    Image picture = expected;
    for (Color& pixel : picture.pixels()) {
        const auto grey = static_cast<std::uint8_t>(190 + (pixel.r + 2 * pixel.g + pixel.b) / 16);
        pixel = {grey, grey, grey, 255};
    }
    forEachChange(expected, actual, tolerance, [&](int x, int y, int levels) {
        picture.at(x, y) = levels > tolerance.levels ? Color{230, 0, 40, 255} : Color{240, 200, 0, 255};
    });
    return picture;
}

}  // namespace quadshot
