#include "core/scene/geometry_renderer.h"

#include "core/scene/render_context.h"

namespace quadshot {

bool ShapeRenderer::show(Shape& shape) {
    if (std::exchange(shape_, &shape) == &shape) return false;
    commands_.clear();
    submitted_ = false;
    stale_ = flow::dirt;
    return true;
}

void ShapeRenderer::refresh(Visit& visit, const Node& node, FlowFlags changes) {
    stale_ |= changes;
    if ((changes & flow::worldTransform) != 0) {
        if (shape_->cullable && visit.rules.culls && visit.isOnScreen(node) != onScreen_) {
            onScreen_ = !onScreen_;
            submitted_ = false;
            visit.rebuildList();
        }
        const bool sortsByDepth = submitted_ && !commands_.empty() && commands_[0].material->depth != Depth::Ignore;
        if (sortsByDepth) visit.rebuildList();
    }
    if (submitted_) updateVertices(visit, node);
}

void ShapeRenderer::render(Visit& visit, const Node& node) {
    if (!visit.takes(node)) return;
    if (visit.camera.culls && !onScreen_) {
        visit.culled.push_back(visit.tree.idOf(node));
        return;
    }
    submitParts(visit, node, node.traits->globalZ);
}

void ShapeRenderer::submitParts(Visit& visit, const Node& node, float globalZ) {
    if (commands_.empty()) {
        visit.binder.bind(*shape_);
        makeCommands(node, visit.tree.idOf(node));
    }
    if (stale_ != 0) updateVertices(visit, node);
    submitted_ = true;
    for (const Command& command : commands_) visit.submit(node, &command, globalZ);
}

void ShapeRenderer::makeCommands(const Node& node, NodeId id) {
    vertices_.clear();
    vertices_.reserve(shape_->vertexCount());
    commands_.reserve(shape_->parts.size());
    for (const ShapePart& part : shape_->parts) {
        Command& command = commands_.emplace_back(part.command(id, node.cameraMask));
        command.vertices = {vertices_.insert(vertices_.end(), part.vertices.begin(), part.vertices.end()),
                            part.vertices.size()};
        if (command.canMerge()) continue;
        if (part.parentShift != Vec2(0) && !shadowMatrix_) shadowMatrix_ = std::make_unique<Affine>();
        command.model = part.parentShift != Vec2(0) ? shadowMatrix_.get() : &node.world;
    }
}

void ShapeRenderer::updateVertices(const Visit& visit, const Node& node) {
    const bool moved = (stale_ & flow::worldTransform) != 0;
    const bool recolored = (stale_ & (flow::opacity | flow::color)) != 0;
    stale_ = 0;
    const Affine world = node.world;  // a copy, so that the compiler knows that the stores below leave it alone
    Vertex* out = vertices_.data();
    for (std::size_t index = 0; index < commands_.size(); ++index) {
        const ShapePart& part = shape_->parts[index];
        const std::span<const Vertex> in = part.vertices;
        Command& command = commands_[index];
        command.changedAt = visit.number;
        if (moved && command.canMerge()) {
            for (std::size_t i = 0; i < in.size(); ++i) out[i].position = transformPoint(world, in[i].position);
        } else if (moved && part.parentShift != Vec2(0)) {
            Affine shifted = node.local;
            shifted[3] += Vec3(part.parentShift, 0);
            *shadowMatrix_ = node.inheritsTransform ? compose(visit.tree[node.parent].world, shifted) : shifted;
        }
        if (recolored) {
            for (std::size_t i = 0; i < in.size(); ++i) out[i].color = part.tint(in[i].color, i, node.shownColor);
        }
        out += in.size();
    }
}

}  // namespace quadshot
