#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/draw/texture.h"
#include "core/image/texture_compression.h"

namespace quadshot {

/// This says where a sprite frame lies on a page.
struct PackedFrame {
    /// The texels are in the frame's own image, measured from the top left.
    PixelBox texels;
    /// This is the frame's top left on the page.
    glm::ivec2 at{};
    /// The frame is turned by a quarter turn clockwise.
    bool isTurned = false;

    /// Takes a point of the image to the page.
    Vec2 onPage(Vec2 texel) const;
};

/// This is a page of an atlas that a build makes of sprite frames, such as Creator's auto atlas.
struct PackedPage {
    /// Reports show this name.
    std::string name;
    Size size;
    Filter filter = Filter::Linear;
    bool premultiplied = false;
    /// The dynamic atlas may take the page in turn.
    bool packable = false;
    /// It is known to be on this page of the dynamic atlas, counted from 1. With 0, it is known to be on none.
    std::optional<int> atlasPage{};
    /// A build's page may have another size.
    bool isEstimate = false;
    /// These are the frames of the images that the scene uses.
    std::vector<std::pair<const Texture*, PackedFrame>> frames{};
    /// These are the compressions that its atlas asks for, and the one for the scene's platform, which may be null.
    CompressionByPlatform compressionByPlatform{};
    const TextureCompression* compression = nullptr;

    /// Its pixels are put together on first use.
    Texture makeTexture() const;
};

}  // namespace quadshot
