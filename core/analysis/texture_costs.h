#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/loader.h"

namespace quadshot {

struct TextureCost {
    std::string name;
    Size size;
    std::size_t bytes = 0;
    /// From 0 to 1: the part of it that lies in the box around a triangle of the frame.
    double used = 0;
    /// The format that a build converts it to. It is empty if there is none.
    std::string_view compression{};

    /// "25%". Only a texture that is all used has 100%.
    std::string percentUsed() const;
    /// "sky.png (256 x 256, astc_8x8)".
    std::string label() const;
    Json toJson() const;
};

/// Each texture of the current frame, the largest first. Their bytes add up to `textureBytes`.
std::vector<TextureCost> texturesByBytes(const LoadedScene& scene);

}  // namespace quadshot
