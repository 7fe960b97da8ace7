#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/base/fields.h"
#include "core/ui/insets.h"

namespace quadshot {

/// This is a player's screen, in pixels.
struct Device {
    Size size;
    ui::Insets safeArea{};

    /// Gives the device held upright or on its side, as a game of this design resolution has it. On its side, its top
    /// lies at the left.
    Device turnedFor(Vec2 design) const;
};

using Devices = std::map<std::string, Device>;

Devices builtInDevices();

/// Reads "TOP,RIGHT,BOTTOM,LEFT".
ui::Insets parseInsets(std::string_view text);
ui::Insets readInsets(const Value& value);

}  // namespace quadshot
