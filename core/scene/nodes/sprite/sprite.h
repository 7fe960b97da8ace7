#pragma once

#include <memory>
#include <optional>

#include "core/assets/sprite_sheet.h"
#include "core/scene/geometry_context.h"

namespace quadshot {

struct SpriteFrame {
    const Texture* texture = nullptr;
    FrameLayout layout;
};

/// Shows a part of the picture, as a progress bar or a clock does.
struct SpriteFill {
    enum class Type : std::uint8_t { Horizontal, Vertical, Radial };

    Type type = Type::Horizontal;
    /// Fractions of the box, or turns anticlockwise from +x. A negative range runs backwards.
    float start = 0;
    float range = 1;
    Vec2 center{0.5F};
};

struct SpriteProps {
    SpriteFrame frame;
    bool flipX = false;
    bool flipY = false;
    /// Absent or null: the defaults.
    std::optional<Blend> blend{};
    std::shared_ptr<const Program> program{};
    std::shared_ptr<const Uniforms> uniforms{};
    /// The middle rectangle, from the frame's top left.
    std::optional<Rect> capInsets{};
    bool tiled = false;
    std::optional<SpriteFill> fill{};
};

Geometry makeSpriteGeometry(const SpriteProps& props, Vec2 contentSize, const GeometryContext& context);

}  // namespace quadshot
