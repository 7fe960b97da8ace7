#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/base/fields.h"
#include "core/ui/insets.h"

namespace quadshot {

/// A player's screen, in pixels.
struct Device {
    Size size;
    ui::Insets safeArea{};

    /// Held upright or on its side, as a game of this design resolution has it. Its top then lies at the left.
    Device turnedFor(Vec2 design) const;
};

using Devices = std::map<std::string, Device>;

Devices builtInDevices();

/// Reads "TOP,RIGHT,BOTTOM,LEFT".
ui::Insets parseInsets(std::string_view text);
ui::Insets readInsets(const Value& value);

}  // namespace quadshot
