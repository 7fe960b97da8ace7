#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "core/image/image.h"

namespace quadshot {

/// How a texture that is not compressed holds a pixel. The names are those of Cocos2d-x; "I" is intensity, or grey.
enum class PixelFormat : std::uint8_t { Rgba8888, Bgra8888, Rgb888, Rgba4444, Rgb5A1, Rgb565, Ai88, I8, A8 };

/// The formats that an image can be converted to as it loads.
constexpr auto pixelFormatNames = std::to_array<std::pair<std::string_view, PixelFormat>>({
    {"RGBA8888", PixelFormat::Rgba8888},
    {"RGB888", PixelFormat::Rgb888},
    {"RGBA4444", PixelFormat::Rgba4444},
    {"RGB5A1", PixelFormat::Rgb5A1},
    {"RGBA5551", PixelFormat::Rgb5A1},
    {"RGB565", PixelFormat::Rgb565},
    {"AI88", PixelFormat::Ai88},
    {"ALPHA_INTENSITY", PixelFormat::Ai88},
    {"I8", PixelFormat::I8},
    {"A8", PixelFormat::A8},
    {"ALPHA", PixelFormat::A8},
});

/// For a format that is in pixelFormatNames.
std::string_view pixelFormatName(PixelFormat format);
std::size_t bytesPerPixel(PixelFormat format);

/// The colours that a GPU reads from these pixels. `bytes` must hold all of them.
Image unpackPixels(std::string_view bytes, Size size, PixelFormat format);

/// The colour that a GPU reads once Cocos2d-x has converted this one to the format (Texture2D::convertDataToFormat).
Color reduced(Color color, PixelFormat format);

}  // namespace quadshot
