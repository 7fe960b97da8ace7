#pragma once

#include <memory>
#include <optional>

#include "core/assets/sprite_sheet.h"
#include "core/scene/geometry_context.h"
#include "core/scene/node_read_context.h"

namespace quadshot {

/// Shows a part of the picture, as a progress bar or a clock does.
struct SpriteFill {
    enum class Type : std::uint8_t { Horizontal, Vertical, Radial };

    Type type = Type::Horizontal;
    /// These are fractions of the box, or turns anticlockwise from +x. A negative range runs backwards.
    float start = 0;
    float range = 1;
    Vec2 center{0.5F};
};

struct SpriteProps : NodeProps {
    SpriteFrame frame;
    bool flipX = false;
    bool flipY = false;
    /// The whole texture is read upside down, and the shape stays. A camera's target needs that to be upright.
    bool flipV = false;
    /// If the blend is absent or the uniforms are null, the defaults hold.
    std::optional<Blend> blend{};
    ShaderProps shader;
    std::shared_ptr<const Uniforms> uniforms{};
    /// This is the middle rectangle, measured from the frame's top left.
    std::optional<Rect> capInsets{};
    bool tiled = false;
    /// The sprite may draw from the dynamic atlas, if its texture may go there.
    bool packable = true;
    std::optional<SpriteFill> fill{};

    /// Tiles and fills are cut from the frame's rectangle.
    bool drawsPolygon() const { return frame.layout.polygon && !tiled && !fill; }

    NodeTraits traits() const override { return {.type = "Sprite", .canBeInSpriteBatch = true}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override;
};

void readSprite(const NodeReadContext& in);

Geometry makeSpriteGeometry(const SpriteProps& props, Vec2 contentSize, const GeometryContext& context);

}  // namespace quadshot
