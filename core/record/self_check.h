#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/image/image.h"
#include "core/import/loader.h"

namespace quadshot::record {

/// Gives the box, from the top left, in which our picture differs from the engine's by more than two rasterisers and
/// two painters of text do. Gives nothing if they match. Both are taken over black.
std::optional<PixelBox> findPictureDifference(const Image& engine, const Image& ours);

/// Says which of the scene's draws is the first that the engine does not have. `engine` has the number of indices in
/// each of its own.
std::string describeFirstDifferentDraw(const LoadedScene& scene, std::span<const int> engine);

}  // namespace quadshot::record
