#include "core/ui/change_lowering.h"

#include <utility>

namespace quadshot::ui {
namespace {

Color withOpacity(Color color, std::uint8_t opacity) {
    return {color.r, color.g, color.b, opacity};
}

}  // namespace

ChangeLowering::ChangeLowering(Document& now, Lowering& start)
    : document_(now), start_(start), renderers_(now, parts_, start.assets()) {}

Vec2 ChangeLowering::anchorOf(NodeId id) const {
    if (id == Document::top) return document_[id].position;
    const auto shown = shown_.find(id);
    return shown != shown_.end() && shown->second ? shown->second->anchor : start_.lowered(id).anchor;
}

bool ChangeLowering::takesColor(NodeId id) const {
    const Node& node = start_.document()[id];
    const NodeDescription& description = *start_.lowered(id).description;
    const bool ignoresColor =
        description.props() != nullptr && withOpacity(description.color, 0) != withOpacity(node.color, 0);
    return std::get_if<Label>(node.renderer()) == nullptr && !ignoresColor;
}

void ChangeLowering::lower(NodeId id, std::vector<NodeChange>& changes) {
    const LoweredNode& lowered = start_.lowered(id);
    if (lowered.description == nullptr) return;
    const Node& node = document_[id];
    const Vec2 anchorBefore = anchorOf(id);
    lowerInto(id, lowered.description, anchorOf(node.parent), changes);
    for (const auto& [copy, role] : lowered.copies) {
        using enum LoweredNode::Copy::Role;
        if (role == Ancestor) {
            changes.push_back({copy, placementOf(document_, id, {}), copy->color, node.active});
        } else {
            lowerInto(id, copy, role == Root ? Vec2(0) : anchorOf(node.parent), changes);
        }
    }
    if (anchorOf(id) == anchorBefore) return;
    for (const NodeId child : node.children) lower(child, changes);
}

void ChangeLowering::lowerInto(NodeId id, NodeDescription* own, Vec2 parentAnchor, std::vector<NodeChange>& changes) {
    const Node& node = document_[id];
    const std::shared_ptr<const Look> look = start_.looks().of(document_, id, *own, [&](Look& made) {
        made.anchor = renderers_.lower(id, made.description);
        made.parts = std::exchange(parts_.nodes, {});
    });
    shown_[id] = look;

    const NodeDescription* drawn = look ? &look->description : own;
    // A mask stays what it is, and its stencil changes.
    if (own->traits().wrapsChildren && !drawn->children.empty()) {
        const NodeDescription& stencil = *drawn->children[0];
        changes.push_back({own->children[0], stencil.transform, stencil.color});
        if (look) changes.back().look = {look, &stencil};
        drawn = own;
    }
    NodeChange change{
        own, placementOf(document_, id, parentAnchor),
        withOpacity(takesColor(id) && drawn->props() != nullptr ? node.color : drawn->color, node.opacity()),
        node.active};
    change.transform.anchor = drawn->transform.anchor;
    change.transform.contentSize = drawn->transform.contentSize;
    if (drawn != own) change.look = {look, drawn};
    change.keepsLook = std::get_if<Sprite>(node.renderer()) == nullptr && drawn->props() != nullptr;
    changes.push_back(std::move(change));
}

std::vector<NodeChange> ChangeLowering::lower(std::span<const NodeId> changed) {
    std::vector<NodeChange> changes;
    if (changed.empty()) return changes;
    for (const NodeId id : changed) lower(id, changes);
    // A camera is not below its node in the scene, so it does not follow that node by itself.
    for (const LoweredCamera& camera : start_.cameras()) {
        if (camera.node == Document::top) continue;
        changes.push_back({camera.description, placementOf(document_, camera), camera.description->color,
                           start_.isOn(document_, camera)});
    }
    return changes;
}

}  // namespace quadshot::ui
