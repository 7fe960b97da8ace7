#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/render/backend.h"

namespace quadshot {

/// The pictures that `render` can make of a frame.
enum class PictureView : std::uint8_t { Color, Overdraw, Batches, Bounds };

constexpr std::array<std::string_view, 4> pictureViewNames{"color", "overdraw", "batches", "bounds"};

Image paintView(const DrawList& list, PictureView view, Backend& backend);

}  // namespace quadshot
