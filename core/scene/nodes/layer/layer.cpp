#include "core/scene/nodes/layer/layer.h"

#include <cmath>

namespace quadshot {
namespace {

constexpr std::array<Vec2, 6> layerCorners{Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(0, 1), Vec2(1, 0), Vec2(1, 1)};

Tint gradientTint(const LayerProps::Gradient& gradient) {
    const Vec2 along = gradient.vector / (std::abs(gradient.vector.x) + std::abs(gradient.vector.y));
    return [gradient, along](Color /*base*/, std::size_t index, Color shown) {
        const Vec2 side = (layerCorners[index] * 2.F - 1.F) * along;
        const float ofStart = (1 - side.x - side.y) / 2;
        const auto mix = [&](float start, float end, float scale) {
            return toChannel((end + (start - end) * ofStart) * scale + 0.5F);
        };
        const Color& end = gradient.end;
        return Color{mix(shown.r, end.r, 1), mix(shown.g, end.g, 1), mix(shown.b, end.b, 1),
                     mix(gradient.startAlpha, end.a, static_cast<float>(shown.a) / 255)};
    };
}

}  // namespace

Geometry makeLayerGeometry(const LayerProps& props, Vec2 contentSize, const GeometryContext& context) {
    GeometryPart part = context.part(CommandKind::Primitive, nullptr, context.materials.color, props.blend);
    for (const Vec2 corner : layerCorners) part.vertices.push_back({Vec3(corner * contentSize, 0)});
    part.engineIndexCount = 4;  // the engine draws a strip
    if (props.gradient) part.tint = gradientTint(*props.gradient);
    return {{part}, contentSize};
}

}  // namespace quadshot
