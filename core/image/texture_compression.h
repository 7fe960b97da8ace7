#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string_view>

#include "core/image/image.h"

namespace quadshot {

/// A build converts an image to such a GPU format. Only its size matters here, as the original pixels are drawn.
struct TextureCompression {
    /// This is Creator 3's name for it. One that ends in "_rgb_a" has the alpha as a second picture, below the colours.
    std::string_view name;
    Size block{4, 4};
    std::size_t blockBytes = 8;

    bool isPvrtc() const { return name.starts_with("pvrtc"); }
    /// Includes the padding that a build gives an image of this size.
    std::size_t bytesFor(Size image) const;

    /// They are in the order in which the engine prefers them.
    static std::span<const TextureCompression> all();
    /// Gives null for any other name, such as "png".
    static const TextureCompression* named(std::string_view name);
};

/// This says what a player's device gets of one image.
struct CompressionByPlatform {
    std::map<std::string_view, const TextureCompression*> formats;

    /// Gives null if the image is not compressed there.
    const TextureCompression* on(std::string_view platform) const {
        const auto found = formats.find(platform);
        return found != formats.end() ? found->second : nullptr;
    }
};

}  // namespace quadshot
