#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/image/image.h"

namespace quadshot {

enum class Filter : std::uint8_t { Linear, Nearest };

constexpr std::array<std::pair<std::string_view, Filter>, 2> filterNames{
    {{"linear", Filter::Linear}, {"nearest", Filter::Nearest}}};

/// A texture's address is its identity, and there is one Texture for each image of a scene.
struct Texture {
    enum class Origin : std::uint8_t { Image, Text, GlyphSheet, AtlasPage, RenderTarget, CameraTarget };

    struct Part {
        std::string name;
        /// The box is measured from the top left.
        PixelBox box;
    };

    /// Reports show this name.
    std::string name;
    Size size;
    /// The bitmap is null for a render target, and for a camera's.
    std::shared_ptr<const Bitmap> bitmap{};
    Origin origin = Origin::Image;
    bool premultiplied = false;
    Filter filter = Filter::Linear;
    bool repeats = false;
    /// The dynamic atlas may take the texture, if it suits in other ways.
    bool packable = false;
    /// This is absent if the texture takes four bytes for a pixel.
    std::optional<std::size_t> gpuBytes{};
    /// An atlas page lists here the images that were packed into it.
    std::vector<Part> parts{};

    std::size_t bytes() const { return gpuBytes.value_or(size.area() * sizeof(Color)); }
};

}  // namespace quadshot
