#include "core/scene/nodes/layer/layer.h"

#include <cmath>

#include "core/scene/build_context.h"
#include "core/scene/material_keys.h"
#include "core/scene/node_write_context.h"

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

Transform defaultLayerTransform(Size frame) {
    return {.anchor = Vec2(0.5F), .contentSize = frame.vector(), .positionIsCorner = true};
}

LayerProps readLayerBasics(const NodeReadContext& in) {
    in.node.transform = defaultLayerTransform(in.assets.scene().size);
    LayerProps props;
    props.blend = readBlend(in.fields, straightAlpha).value_or(straightAlpha);
    return props;
}

}  // namespace

RendererFactory LayerProps::prepare(BuildContext& context) const {
    const Vec2 size = context.node().transform.contentSize;
    GeometryPart part = context.geometry.part(CommandKind::Primitive, nullptr, context.geometry.materials.color, blend);
    // Cocos2d-x's LayerColor::draw gives the corners the layer's own positionZ, which its matrix holds as well.
    const float z = context.node().transform.position.z;
    if (z != 0) context.geometry.warn(Warning::LayerDepthQuirk, "its positionZ is applied twice, as in the engine");
    for (const Vec2 corner : layerCorners) part.vertices.push_back({Vec3(corner * size, z)});
    part.engineIndexCount = 4;  // The engine draws a strip.
    if (gradient) part.tint = gradientTint(*gradient);
    return context.drawing({{part}, size});
}

void readLayerColor(const NodeReadContext& in) {
    in.node.setProps(readLayerBasics(in));
    in.fields.read("color", in.node.color, &Value::color);  // Here the colour's alpha is the opacity.
}

void readLayerGradient(const NodeReadContext& in) {
    LayerProps props = readLayerBasics(in);
    LayerProps::Gradient& gradient = props.gradient.emplace(LayerProps::Gradient{});
    Color& start = in.node.color;
    in.fields.read("startColor", start, &Value::color);
    gradient.startAlpha = std::exchange(start.a, 255);
    in.fields.read("endColor", gradient.end, &Value::color);
    in.fields.read("vector", gradient.vector, &Value::vec2);
    if (gradient.vector == Vec2(0)) in.fields.need("vector").fail("\"vector\" must have a direction, not be [0, 0]");
    in.node.setProps(props);
}

void LayerProps::write(NodeWriteContext& out) const {
    if (gradient) {
        Color start = out.node.color;
        start.a = gradient->startAlpha;
        out.set("startColor", start).set("endColor", gradient->end).set("vector", gradient->vector);
    }
    writeBlend(out, blend, straightAlpha);
    out.defaultTransform = defaultLayerTransform(out.scene.size());
}

}  // namespace quadshot
