#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace quadshot {

struct Color {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;

    bool operator==(const Color&) const = default;
};

constexpr Color white{255, 255, 255, 255};
constexpr Color black{0, 0, 0, 255};
constexpr Color transparent{0, 0, 0, 0};

/// The product of two channels, rounded down as the engines round it.
constexpr std::uint8_t modulate(std::uint8_t left, std::uint8_t right) {
    return static_cast<std::uint8_t>(left * right / 255);
}

constexpr Color modulate(Color left, Color right) {
    return {modulate(left.r, right.r), modulate(left.g, right.g), modulate(left.b, right.b), modulate(left.a, right.a)};
}

/// A value in 0-255 as a channel: clamped, rounded down, and 0 for NaN.
constexpr std::uint8_t toChannel(float value) {
    return value >= 255 ? 255 : value > 0 ? static_cast<std::uint8_t>(value) : 0;
}

/// Reads "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".
std::optional<Color> parseHexColor(std::string_view text);
std::string toHex(Color color);

}  // namespace quadshot
