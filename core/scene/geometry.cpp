#include "core/scene/geometry.h"

namespace quadshot {

Color tints::straight(Color base, std::size_t /*index*/, Color shown) {
    return modulate(base, shown);
}

Color tints::premultiplied(Color base, std::size_t /*index*/, Color shown) {
    const Color color = modulate(base, shown);
    if (color.a == 255) return color;
    const float opacity = static_cast<float>(color.a) / 255;
    const auto scale = [&](std::uint8_t channel) { return toChannel(static_cast<float>(channel) * opacity); };
    return {scale(color.r), scale(color.g), scale(color.b), color.a};
}

Color tints::opacityOnly(Color base, std::size_t /*index*/, Color shown) {
    return {base.r, base.g, base.b, modulate(base.a, shown.a)};
}

Color tints::none(Color base, std::size_t /*index*/, Color /*shown*/) {
    return base;
}

void GeometryPart::addQuad(const Rect& box, const Rect& texels, Color color) {
    for (const Vec2 corner : {Vec2(0, 1), Vec2(0, 0), Vec2(1, 1), Vec2(1, 0)}) {
        vertices.push_back({Vec3(box.origin() + box.size() * corner, 0), color,
                            texels.origin() + texels.size() * Vec2(corner.x, 1 - corner.y)});
    }
}

Command GeometryPart::command(NodeId node, std::uint32_t cameraMask) const {
    Command command;
    command.material = boundMaterial;
    command.node = node;
    command.cameraMask = cameraMask;
    command.kind = kind;
    const auto count = static_cast<std::uint32_t>(vertices.size());
    command.engineIndexCount = engineIndexCount.value_or(command.isQuads() ? count / 4 * 6 : count);
    command.bufferVertices = bufferVertices.value_or(count);
    return command;
}

std::size_t Geometry::bufferVertexCount() const {
    std::size_t count = 0;
    for (const GeometryPart& part : parts) count += part.bufferVertices.value_or(part.vertices.size());
    return count;
}

std::size_t Geometry::vertexCount() const {
    std::size_t count = 0;
    for (const GeometryPart& part : parts) count += part.vertices.size();
    return count;
}

}  // namespace quadshot
