#include "core/scene/nodes/graphics/graphics.h"

#include "core/scene/build_context.h"
#include "core/scene/effect/effect_keys.h"
#include "core/scene/material_keys.h"

namespace quadshot {
namespace {

void appendTriangles(const GraphicsMesh::Shape& shape, std::vector<Vertex>& vertices) {
    const auto append = [&](std::size_t point) {
        const float usual = !shape.isStroke ? 0.F : point % 2 == 0 ? 1.F : -1.F;
        vertices.push_back({Vec3(shape.points[point], 0), shape.colors[shape.colors.size() == 1 ? 0 : point],
                            Vec2(shape.across.empty() ? usual : shape.across[point], 0)});
    };
    for (const std::uint32_t point : shape.indices) append(point);
    for (std::size_t last = 2; shape.indices.empty() && last < shape.points.size(); ++last) {
        for (const std::size_t point : {shape.isStroke ? last - 2 : 0, last - 1, last}) append(point);
    }
}

}  // namespace

RendererFactory GraphicsProps::prepare(BuildContext& context) const {
    const EngineProfile& engine = context.geometry.engine;
    GeometryPart empty = context.geometry.part(CommandKind::Primitive, nullptr,
                                               context.geometry.materials.intern(Program::graphics()), blend);
    empty.tint = tints::none;
    shader.applyEffect(empty, context.geometry.materials);
    Geometry geometry{{}, context.node().transform.contentSize};
    if (!mesh) {
        if (engine.emptyGraphicsEndsBatch) geometry.parts.push_back(empty);
        return context.drawing(std::move(geometry));
    }
    geometry.parts.assign(static_cast<std::size_t>(mesh->buffers), empty);
    for (const GraphicsMesh::Shape& shape : mesh->shapes)
        appendTriangles(shape, geometry.parts.at(static_cast<std::size_t>(shape.buffer)).vertices);
    for (GeometryPart& part : geometry.parts) {
        // A triangle of no area costs the call, and changes no pixel.
        if (part.vertices.empty() && engine.countsEmptyGraphicsBuffers) part.vertices.resize(3);
    }
    return context.drawing(std::move(geometry));
}

void readGraphics(const NodeReadContext& in) {
    GraphicsProps props;
    if (const auto mesh = in.fields.find("mesh")) props.mesh = std::make_shared<GraphicsMesh>(readGraphicsMesh(*mesh));
    props.blend = readBlend(in.fields, premultipliedAlpha).value_or(premultipliedAlpha);
    in.fields.read("effect", props.shader.effect, [&](const Value& value) { return readEffectKeys(value, in.assets); });
    in.node.setProps(std::move(props));
}

void GraphicsProps::write(NodeWriteContext& out) const {
    if (mesh) out.set("mesh", toJson(*mesh));
    writeBlend(out, blend, premultipliedAlpha);
    if (shader.effect) out.set("effect", writeEffectKeys(*shader.effect, out.scene));
}

}  // namespace quadshot
