#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "core/check/results.h"
#include "core/report/html.h"

namespace quadshot {

/// A page calls the two versions of a picture by these names.
struct VersionNames {
    std::string_view expected;
    std::string_view actual;
};

struct ShownFrame {
    /// It has a ring around each cluster of changed pixels.
    Html viewer{};
    /// They show the part of each version that changed, for a list.
    Html thumbnails{};
};

/// Together the frames take at most `maxBytes`. If they must, the later ones show reduced pictures, and the last ones
/// are empty.
std::vector<ShownFrame> writePictureViewers(std::span<const Pictures* const> frames, VersionNames names,
                                            std::size_t maxBytes);

/// Lists the nodes that are drawn in each ring. It goes right after the frame's viewer.
Html writeDrawnThere(const Pictures& pictures, std::size_t maxBytes);

}  // namespace quadshot
