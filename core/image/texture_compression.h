#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string_view>

#include "core/image/image.h"

namespace quadshot {

/// A GPU format that a build converts an image to. Only its size matters here, as the original pixels are drawn.
struct TextureCompression {
    /// As Creator 3 calls it. One that ends in "_rgb_a" has the alpha as a second picture, below the colours.
    std::string_view name;
    Size block{4, 4};
    std::size_t blockBytes = 8;

    bool isPvrtc() const { return name.starts_with("pvrtc"); }
    /// With the padding that a build gives an image of this size.
    std::size_t bytesFor(Size image) const;

    /// They are in the order in which the engine prefers them.
    static std::span<const TextureCompression> all();
    /// Null for any other name, such as "png".
    static const TextureCompression* named(std::string_view name);
};

/// What a player's device gets of one image.
struct CompressionByPlatform {
    std::map<std::string_view, const TextureCompression*> formats;

    /// Null if it is not compressed there.
    const TextureCompression* on(std::string_view platform) const {
        const auto found = formats.find(platform);
        return found != formats.end() ? found->second : nullptr;
    }
};

}  // namespace quadshot
