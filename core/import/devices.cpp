#include "core/import/devices.h"

#include <algorithm>
#include <vector>

#include "core/base/text.h"

namespace quadshot {
namespace {

/// The sides run clockwise from the top, as in CSS.
ui::Insets insetsOf(const std::vector<int>& sides) {
    return {.low = Vec2(sides.at(3), sides.at(2)), .high = Vec2(sides.at(1), sides.at(0))};
}

}  // namespace

Device Device::turnedFor(Vec2 design) const {
    const bool isWide = size.width > size.height;
    if (design.x == design.y || size.width == size.height || isWide == (design.x > design.y)) return *this;
    const auto& [low, high] = safeArea;
    return {{size.height, size.width},
            isWide ? ui::Insets{{low.y, high.x}, {high.y, low.x}} : ui::Insets{{high.y, low.x}, {low.y, high.x}}};
}

Devices builtInDevices() {
    return {{"small", {{640, 1136}}},
            {"phone", {{1200, 2160}}},
            {"tall", {{1080, 2400}}},
            {"notch", {{1170, 2532}, insetsOf({141, 0, 102, 0})}},
            {"tablet", {{1536, 2048}}}};
}

ui::Insets parseInsets(std::string_view text) {
    std::vector<int> sides;
    for (const std::string_view side : split(text, ',')) sides.push_back(parseInteger(trimmed(side)).value_or(-1));
    if (sides.size() != 4 || std::ranges::min(sides) < 0)
        throw InputError(inQuotes(text) + " is not four insets in pixels, such as 141,0,102,0");
    return insetsOf(sides);
}

ui::Insets readInsets(const Value& value) {
    value.tuple(4, 4, "[top, right, bottom, left]");
    return insetsOf(value.listOf([](const Value& side) { return side.integer(0); }));
}

}  // namespace quadshot
