#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace quadshot {

/// The values are those that Particle Designer's and Creator's files store, which are GL's.
enum class BlendFactor : std::uint16_t {
    Zero = 0,
    One = 1,
    SrcColor = 768,
    OneMinusSrcColor,
    SrcAlpha,
    OneMinusSrcAlpha,
    DstAlpha,
    OneMinusDstAlpha,
    DstColor,
    OneMinusDstColor,
    SrcAlphaSaturate,
};

constexpr std::array<std::pair<std::string_view, BlendFactor>, 11> blendFactorNames{{
    {"ZERO", BlendFactor::Zero},
    {"ONE", BlendFactor::One},
    {"SRC_COLOR", BlendFactor::SrcColor},
    {"ONE_MINUS_SRC_COLOR", BlendFactor::OneMinusSrcColor},
    {"SRC_ALPHA", BlendFactor::SrcAlpha},
    {"ONE_MINUS_SRC_ALPHA", BlendFactor::OneMinusSrcAlpha},
    {"DST_ALPHA", BlendFactor::DstAlpha},
    {"ONE_MINUS_DST_ALPHA", BlendFactor::OneMinusDstAlpha},
    {"DST_COLOR", BlendFactor::DstColor},
    {"ONE_MINUS_DST_COLOR", BlendFactor::OneMinusDstColor},
    {"SRC_ALPHA_SATURATE", BlendFactor::SrcAlphaSaturate},
}};

std::optional<BlendFactor> blendFactorNumbered(int number);
std::string_view nameOf(BlendFactor factor);

struct Blend {
    BlendFactor source = BlendFactor::SrcAlpha;
    BlendFactor destination = BlendFactor::OneMinusSrcAlpha;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 inside a defaulted <=> for a pointer
    auto operator<=>(const Blend&) const = default;
};

constexpr Blend straightAlpha{BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha};
constexpr Blend premultipliedAlpha{BlendFactor::One, BlendFactor::OneMinusSrcAlpha};
constexpr Blend noBlend{BlendFactor::One, BlendFactor::Zero};

/// The engine's default for a texture.
constexpr Blend normalBlend(bool premultiplied) {
    return premultiplied ? premultipliedAlpha : straightAlpha;
}

/// "SRC_ALPHA,ONE".
std::string describe(Blend blend);

}  // namespace quadshot
