#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "core/check/results.h"
#include "core/report/html.h"

namespace quadshot {

/// What a page calls the two versions of a picture.
struct VersionNames {
    std::string_view expected;
    std::string_view actual;
};

/// A viewer for each frame, with a ring around each cluster of changed pixels. Together they take at most `maxBytes`.
/// If they must, the later ones show reduced pictures, and the last ones are empty.
std::vector<Html> writePictureViewers(std::span<const Pictures* const> frames, VersionNames names,
                                      std::size_t maxBytes);

}  // namespace quadshot
