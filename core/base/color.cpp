#include "core/base/color.h"

#include <array>
#include <charconv>

#include <fmt/core.h>

namespace quadshot {

std::optional<Color> parseHexColor(std::string_view text) {
    if (!text.starts_with('#')) return std::nullopt;
    text.remove_prefix(1);
    if (text.size() != 3 && text.size() != 4 && text.size() != 6 && text.size() != 8) return std::nullopt;

    const std::size_t digits = text.size() > 4 ? 2 : 1;
    std::array<std::uint8_t, 4> channels{255, 255, 255, 255};
    for (std::size_t i = 0; i * digits < text.size(); ++i) {
        const char* first = text.data() + i * digits;
        if (std::from_chars(first, first + digits, channels[i], 16).ptr != first + digits) return std::nullopt;
        if (digits == 1) channels[i] = static_cast<std::uint8_t>(channels[i] * 17);
    }
    return Color{channels[0], channels[1], channels[2], channels[3]};
}

std::string toHex(Color color) {
    const std::string opaque = fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
    return color.a == 255 ? opaque : fmt::format("{}{:02x}", opaque, color.a);
}

}  // namespace quadshot
