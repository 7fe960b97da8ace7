#pragma once

#include <span>
#include <string_view>

#include "core/assets/sprite_sheet.h"
#include "core/image/image.h"

namespace quadshot {

/// A stand-in for one of the images that come with an editor, and so are missing from projects.
struct BuiltinArt {
    enum class Form : std::uint8_t { Square, Rounded, Rimmed, Disc, Picture, Glow };
    static constexpr std::string_view prefix = "builtin:";

    std::string_view name;
    /// In Creator 2. Empty for those of Cocos Studio.
    std::string_view frameUuid;
    Size size;
    /// On each side, of the clear margin and of the 9-slice caps.
    Size margin;
    Size caps;
    Form form;
    Color color;
    /// Of a tick drawn over the rest.
    Color tick = transparent;

    FrameLayout layout() const;
    Image paint() const;
};

std::span<const BuiltinArt> builtinArt();

}  // namespace quadshot
