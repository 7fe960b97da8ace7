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
    /// Without it, each page is filled at the largest size.
    bool triesSmallerPages = true;
};

struct PagePlace {
    std::size_t page = 0;
    /// The box is measured from the top left.
    PixelBox box;
    bool isTurned = false;
};

struct PackedSizes {
    /// Each is cut down to its content, as far as the rules allow.
    std::vector<Size> pages;
    /// These are in the order of the sizes. One that got no page has no place.
    std::vector<std::optional<PagePlace>> places;
    /// The search for the smallest page was too long to finish.
    bool isEstimate = false;
};

/// Packs rectangles where the packer of Creator's editor puts them. Their order decides ties.
PackedSizes packPages(std::span<const Size> sizes, const PageRules& rules);

}  // namespace quadshot
