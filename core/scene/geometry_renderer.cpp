#include "core/scene/geometry_renderer.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/scene/render_context.h"

namespace quadshot {
namespace {

Color withoutOwnColor(const NodeTree& tree, const Node& node) {
    const Color cascaded = node.inheritsColor ? tree[node.parent].displayedColor : white;
    return {cascaded.r, cascaded.g, cascaded.b, node.displayedColor.a};
}

/// Creator cuts a quad along its other diagonal, which shows once an effect moves the corners.
void cutQuadsAsCreator(Geometry& geometry) {
    for (GeometryPart& part : geometry.parts) {
        if (part.kind != CommandKind::Quads || !part.material.program->isEffect()) continue;
        for (std::size_t first = 0; first < part.vertices.size(); first += 4) {
            const std::span<Vertex> quad = std::span(part.vertices).subspan(first, 4);
            std::ranges::copy(std::array{quad[1], quad[3], quad[0], quad[2]}, quad.begin());
        }
    }
}

void warnOfPackedEffects(RenderContext& context, const Geometry& geometry, NodeId id) {
    for (const GeometryPart& part : geometry.parts) {
        const Texture* own = part.material.texture;
        const Texture* drawn = part.boundMaterial->texture;
        if (!part.needsOwnTexture || drawn == own) continue;
        context.warn(Warning::PackedEffect, id,
                     fmt::format("the effect of {} computes with its texture coordinates, but {} is packed into {}, "
                                 "where they cover only a part of the page; {}{}",
                                 inQuotes(part.material.program->name), inQuotes(own->name), inQuotes(drawn->name),
                                 own->origin == Texture::Origin::Image
                                     ? "untick Packable on the image, and keep it out of auto atlases"
                                     : "set the label's Cache Mode to NONE",
                                 context.binder.usesDynamicAtlas()
                                     ? "; if a script turns the dynamic atlas off, pass --no-dynamic-atlas"
                                     : ""));
    }
}

}  // namespace

bool GeometryRenderer::show(Geometry& geometry) {
    if (std::exchange(geometry_, &geometry) == &geometry) return false;
    commands_.clear();
    submitted_ = false;
    stale_ = flow::allDirty;
    return true;
}

void GeometryRenderer::refresh(RenderContext& context, const Node& node, FlowFlags changes) {
    stale_ |= changes;
    if ((changes & flow::worldTransform) != 0) {
        if (geometry_->cullable && context.engine.culls && context.isOnScreen(node) != onScreen_) {
            onScreen_ = !onScreen_;
            submitted_ = false;
            context.rebuildList();
        }
        const bool sortsByDepth = submitted_ && !commands_.empty() && commands_[0].material->depth != Depth::Ignore;
        if (sortsByDepth) context.rebuildList();
    }
    if (submitted_) updateVertices(context, node);
}

void GeometryRenderer::render(RenderContext& context, const Node& node) {
    if (!context.takes(node)) return;
    if (context.camera.culls && !onScreen_) {
        context.culled.push_back(context.tree.idOf(node));
        return;
    }
    submitParts(context, node, node.description->globalZ);
}

void GeometryRenderer::submitParts(RenderContext& context, const Node& node, float globalZ) {
    if (commands_.empty()) {
        if (!geometry_->isBound) cutQuadsAsCreator(*geometry_);
        context.binder.bind(*geometry_);
        warnOfPackedEffects(context, *geometry_, context.tree.idOf(node));
        makeCommands(node, context.tree.idOf(node));
    }
    if (stale_ != 0) updateVertices(context, node);
    submitted_ = true;
    for (const Command& command : commands_) context.submit(node, &command, globalZ);
}

void GeometryRenderer::makeCommands(const Node& node, NodeId id) {
    vertices_.clear();
    vertices_.reserve(geometry_->vertexCount());
    commands_.reserve(geometry_->parts.size());
    for (const GeometryPart& part : geometry_->parts) {
        Command& command = commands_.emplace_back(part.command(id, node.cameraMask));
        command.vertices = {vertices_.insert(vertices_.end(), part.vertices.begin(), part.vertices.end()),
                            part.vertices.size()};
        command.buffer = node.buffer;
        if (node.buffer == noBuffer) command.engineIndexCount = 0;
        if (command.canMerge()) continue;
        if (part.parentShift != Vec2(0) && !shadowMatrix_) shadowMatrix_ = std::make_unique<Affine>();
        command.model = part.parentShift != Vec2(0) ? shadowMatrix_.get() : &node.world;
    }
}

void GeometryRenderer::updateVertices(const RenderContext& context, const Node& node) {
    const bool moved = (stale_ & flow::worldTransform) != 0;
    const bool recolored = (stale_ & (flow::opacity | flow::color)) != 0;
    stale_ = 0;
    const Affine world = node.world;  // With a copy, the compiler knows that the stores below leave it alone.
    Vertex* out = vertices_.data();
    for (std::size_t index = 0; index < commands_.size(); ++index) {
        const GeometryPart& part = geometry_->parts[index];
        const std::span<const Vertex> in = part.vertices;
        Command& command = commands_[index];
        command.changedAt = context.visit;
        if (moved && command.canMerge()) {
            for (std::size_t i = 0; i < in.size(); ++i) out[i].position = transformPoint(world, in[i].position);
        } else if (moved && part.parentShift != Vec2(0)) {
            Affine shifted = node.local;
            shifted[3] += Vec3(part.parentShift, 0);
            *shadowMatrix_ = node.inheritsTransform ? compose(context.tree[node.parent].world, shifted) : shifted;
        }
        if (recolored) {
            const Color shown = part.ignoresOwnColor ? withoutOwnColor(context.tree, node) : node.displayedColor;
            for (std::size_t i = 0; i < in.size(); ++i) out[i].color = part.tint(in[i].color, i, shown);
        }
        out += in.size();
    }
}

}  // namespace quadshot
