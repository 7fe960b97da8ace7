#pragma once

#include "core/scene/nodes/label/label.h"
#include "core/text/canvas_text.h"

namespace quadshot {

/// Creator's Label, which is laid out and batched by other rules than Cocos2d-x's.
struct CreatorLabelProps {
    enum class Overflow : std::uint8_t { None, Clamp, Shrink, ResizeHeight };
    enum class Cache : std::uint8_t { None, Bitmap, Char };
    /// In the order of the enums, which is that of Creator's numbers.
    static constexpr std::array<std::string_view, 4> overflowNames{"none", "clamp", "shrink", "resizeHeight"};
    static constexpr std::array<std::string_view, 3> cacheNames{"none", "bitmap", "char"};

    std::string text;
    /// If there is none, the text is painted with `faces`.
    std::optional<PagedFont> bitmapFont;
    FontStack faces;
    float fontSize = 40;
    float lineHeight = 40;
    float spacing = 0;
    Align align = Align::Start;
    Align verticalAlign = Align::Start;
    Overflow overflow = Overflow::None;
    bool wraps = true;
    Cache cache = Cache::None;
    Color textColor = white;
    std::optional<TextOutline> outline;
    std::optional<TextShadow> shadow;
    float underline = 0;
    std::optional<Blend> blend;
    std::shared_ptr<const Program> program;

    /// The width to wrap at in a node of that size, or 0 for none.
    float wrapLimit(Vec2 box) const {
        const bool wrapsNow = overflow == Overflow::ResizeHeight || (wraps && overflow != Overflow::None);
        return wrapsNow ? std::max(box.x, 0.F) : 0;
    }

    /// The node's size, given its saved one and what the text needs.
    Vec2 sizeFor(Vec2 box, Vec2 needed) const {
        return overflow == Overflow::None ? needed : Vec2(box.x, overflow == Overflow::ResizeHeight ? needed.y : box.y);
    }
};

/// `box` is the node's saved size. The shape has the size that the overflow mode makes of it.
Geometry makeCreatorLabelGeometry(const CreatorLabelProps& props, Vec2 box, const GeometryContext& context);

}  // namespace quadshot
