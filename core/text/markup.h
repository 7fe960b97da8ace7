#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/draw/engines/engine_profile.h"
#include "core/text/text_effects.h"

namespace quadshot {

struct MarkupStyle {
    /// These are absent if no tag sets them.
    std::optional<Color> color{};
    std::optional<float> size{};
    std::optional<TextOutline> outline{};
    bool bold = false;
    bool italic = false;
    bool underline = false;
};

struct MarkupImage {
    enum class Align : std::uint8_t { Bottom, Center, Top };

    std::string name;
    /// A side is 0 where it is left to the line and the picture.
    Vec2 size{};
    Align align = Align::Bottom;
    Vec2 offset{};
};

/// A run is an image, or text in one style in which <br/> has become a line feed.
struct MarkupRun {
    std::string text{};
    MarkupStyle style{};
    std::optional<MarkupImage> image{};
};

/// Reads the markup of Creator's RichText. As in the engine, any text is valid.
std::vector<MarkupRun> parseMarkup(std::string_view markup, const EngineProfile::Ui& rules = {});

}  // namespace quadshot
