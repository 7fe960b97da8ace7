#include "core/report/alpha_map.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "core/base/encoding.h"
#include "core/report/frame_steps.h"

namespace quadshot {
namespace {

/// It gives a level from 0 to 3 for each alpha.
using AlphaLevels = std::array<std::uint8_t, 256>;

AlphaLevels levelsOfAlpha(std::optional<float> threshold) {
    AlphaLevels levels{};
    const auto raiseFrom = [&](int alpha, std::uint8_t level) {
        std::fill(levels.begin() + std::clamp(alpha, 0, 256), levels.end(), level);
    };
    if (threshold) {
        raiseFrom(truncateToInt(*threshold * 255 + 0.5F) + 1, 3);
    } else {
        raiseFrom(16, 1);
        raiseFrom(128, 2);
        raiseFrom(248, 3);
    }
    return levels;
}

/// A run is four times its length plus its level, in groups of seven bits from the lowest.
void appendAlphaRun(std::string& runs, std::size_t length, std::uint8_t level) {
    std::size_t left = length * 4 + level;
    for (; left >= 0x80; left >>= 7U) runs += static_cast<char>(left | 0x80U);
    runs += static_cast<char>(left);
}

/// It stops early once there are more than `maxBytes`. A run ends with its row.
std::string alphaRuns(const Image& image, PixelBox part, int stride, const AlphaLevels& levels, std::size_t maxBytes) {
    const auto step = static_cast<std::size_t>(stride);
    std::string runs;
    for (int y = part.y0; y < part.y1 && runs.size() <= maxBytes; y += stride) {
        const std::span<const Color> row =
            image.row(std::min(y, image.size().height - 1))
                .subspan(static_cast<std::size_t>(part.x0), static_cast<std::size_t>(part.width()));
        for (std::size_t x = 0; x < row.size();) {
            const std::uint8_t level = levels[row[x].a];
            std::size_t length = 0;
            for (; x < row.size() && levels[row[x].a] == level; x += step) ++length;
            appendAlphaRun(runs, length, level);
        }
    }
    return runs;
}

}  // namespace

Json describeAlpha(const Texture& texture, PixelBox part, std::optional<float> threshold, std::size_t maxBytes) {
    // One texel always fits, so the search ends.
    maxBytes = std::max<std::size_t>(maxBytes, 1);
    const Image& image = texture.bitmap->top();
    const Size size{image.size().width, texture.bitmap->height()};
    part = part.intersect(PixelBox::of(size));
    if (part.empty() || image.pixels().empty()) return {};
    const AlphaLevels levels = levelsOfAlpha(threshold);
    for (int stride = 1;; stride *= 2) {
        const std::string runs = alphaRuns(image, part, stride, levels, maxBytes);
        if (runs.size() > maxBytes) continue;
        return Json::Object{{"size", Json::Array{size.width, size.height}},
                            {"box", boxToJson(part)},
                            {"stride", stride},
                            {"repeats", texture.repeats},
                            {"isSmooth", texture.filter == Filter::Linear},
                            {"runs", toBase64(runs)}};
    }
}

}  // namespace quadshot
