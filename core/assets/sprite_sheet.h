#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/source.h"

namespace quadshot {

/// Where a picture lies in its sheet, and how it was trimmed.
struct FrameLayout {
    /// From the sheet's top left. The size is the upright picture's, also when it is stored rotated.
    Rect rect;
    /// Stored a quarter turn clockwise.
    bool rotated = false;
    /// The trimmed picture's centre minus the untrimmed one's, y up.
    Vec2 offset{};
    Vec2 sourceSize{};
    std::optional<Vec2> anchor{};

    static FrameLayout untrimmed(Rect rect) { return {rect, false, {}, rect.size()}; }
};

struct SpriteSheet {
    /// Relative to the sheet's file.
    std::string image;
    /// An alias is a frame of its own.
    std::vector<std::pair<std::string, FrameLayout>> frames;
};

/// Formats 0 to 3.
SpriteSheet readPlistSheet(const Source& source, Diagnostics& diagnostics);
/// TexturePacker's JSON, hash or array.
SpriteSheet readJsonSheet(const Source& source, Diagnostics& diagnostics);

}  // namespace quadshot
