#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/draw/texture.h"
#include "core/image/texture_compression.h"

namespace quadshot {

/// Where a sprite frame lies on a page.
struct PackedFrame {
    /// In its own image, from the top left.
    PixelBox texels;
    /// Its top left on the page.
    glm::ivec2 at{};
    /// By a quarter turn clockwise.
    bool isTurned = false;

    /// Takes a point of the image to the page.
    Vec2 onPage(Vec2 texel) const;
};

/// A page of an atlas that a build makes of sprite frames, such as Creator's auto atlas.
struct PackedPage {
    /// As reports show it.
    std::string name;
    Size size;
    Filter filter = Filter::Linear;
    bool premultiplied = false;
    /// Whether the dynamic atlas may take it in turn.
    bool packable = false;
    /// The page of the dynamic atlas that it is known to be on, from 1, or 0 if it is known to be on none.
    std::optional<int> atlasPage{};
    /// A build's page may have another size.
    bool isEstimate = false;
    /// Those of the images that the scene uses.
    std::vector<std::pair<const Texture*, PackedFrame>> frames{};
    /// What its atlas asks for, and the one of those that the scene's platform has. That is null if there is none.
    CompressionByPlatform compressionByPlatform{};
    const TextureCompression* compression = nullptr;

    /// Its pixels are put together on first use.
    Texture makeTexture() const;
};

}  // namespace quadshot
