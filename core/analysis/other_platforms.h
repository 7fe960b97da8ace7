#pragma once

#include <cstddef>
#include <optional>

#include "core/import/loader.h"

namespace quadshot {

/// Gives the current frame's count as mini-games and apps have it. It gives nothing if the user has said what the game
/// is built for, or if the scene has no dynamic atlas to lose.
std::optional<std::size_t> drawCallsWithoutDynamicAtlas(const LoadedScene& scene);

}  // namespace quadshot
