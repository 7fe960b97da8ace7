#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace quadshot {

/// The cause says why a node lacks something that the engine would draw.
enum class SkipCause : std::uint8_t {
    /// The scene file itself says so.
    Marked,
    /// It has a renderer that quadshot does not draw.
    NotDrawn,
    UnknownComponent,
    /// It has a script that extends a renderer.
    ScriptRenderer,
    BrokenAsset,
};

/// Goldens and baselines store these names, so none may change without a migration.
constexpr std::array<std::string_view, 5> skipCauseNames{"marked", "not-drawn", "unknown-component", "script-renderer",
                                                         "broken-asset"};

constexpr std::string_view nameOf(SkipCause cause) {
    return skipCauseNames[static_cast<std::size_t>(cause)];
}

}  // namespace quadshot
