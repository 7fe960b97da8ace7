#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/geometry.h"

namespace quadshot {

struct PageRules {
    Size largest{1024, 1024};
    bool turns = true;
    bool isSquare = false;
    bool isPowerOfTwo = false;
};

struct PagePlace {
    std::size_t page = 0;
    /// From the top left.
    PixelBox box;
    bool isTurned = false;
};

struct PackedSizes {
    /// Each is cut down to its content, as far as the rules allow.
    std::vector<Size> pages;
    /// In the order of the sizes. Nothing for one that is too large for a page.
    std::vector<std::optional<PagePlace>> places;
};

/// Packs rectangles by the MaxRects method, the largest first, and fills each page before it starts another.
PackedSizes packPages(std::span<const Size> sizes, const PageRules& rules);

}  // namespace quadshot
