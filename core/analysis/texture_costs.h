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
    /// This is the share of the texture, from 0 to 1, that lies in the box around a triangle of the frame.
    double used = 0;
    /// This is the format that a build converts it to. It is empty if there is none.
    std::string_view compression{};

    /// Gives a text such as "25%". Only a texture that is all used has 100%.
    std::string percentUsed() const;
    /// Gives a text such as "sky.png (256 x 256, astc_8x8)".
    std::string label() const;
    Json toJson() const;
};

/// Gives each texture of the current frame, the largest first. Their bytes add up to `textureBytes`.
std::vector<TextureCost> texturesByBytes(const LoadedScene& scene);

}  // namespace quadshot
