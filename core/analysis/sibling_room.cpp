#include "core/analysis/sibling_room.h"

#include <algorithm>

namespace quadshot {
namespace {

/// Says how far a new text can enlarge the node.
Vec2 growthOf(const ui::Component& component) {
    using enum CreatorLabelProps::Overflow;
    constexpr float anyLength = 1e5F;
    if (const auto* rich = std::get_if<ui::RichText>(&component))
        return {rich->maxWidth > 0 ? 0 : anyLength, anyLength};
    const auto* label = std::get_if<ui::Label>(&component);
    if (label == nullptr || label->overflow == Clamp || label->overflow == Shrink) return {};
    if (label->overflow != None) return {0, anyLength};
    return {anyLength, label->text.find('\n') != std::string::npos ? anyLength : 0};
}

template <typename... T>
bool isOneOf(const ui::Component& component) {
    return (std::holds_alternative<T>(component) || ...);
}

}  // namespace

WorldBox worldBoxOf(const ui::Document& document, NodeId id, Vec2 growth) {
    const ui::Node& node = document[id];
    const Affine world = document.worldMatrix(id);
    WorldBox box;
    for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
        const Vec2 point = transformPoint(world, Vec3((corner - node.anchor) * (node.size + growth), 0));
        box.cover({point, point});
    }
    return box;
}

SiblingRoom ownRoomOf(const ui::Document& document, NodeId id, const Guards& guards, bool draws) {
    const ui::Node& node = document[id];
    SiblingRoom room{.isUnbounded = guards.isSkipped(id) || guards.has(id, use::moves)};
    if (guards.has(id, use::touches)) room.touches = worldBoxOf(document, id);
    // A script scales such a node up to show it.
    if (node.scale.x == 0 || node.scale.y == 0) room.isUnbounded = true;
    const bool mayChange = guards.has(id, use::text);
    for (const ui::Component& component : node.components) {
        const bool isText = isOneOf<ui::Label, ui::RichText>(component);
        if ((isText && (mayChange || !draws)) || (isOneOf<ui::Sprite>(component) && !draws))
            room.picture.cover(worldBoxOf(document, id, mayChange ? growthOf(component) : Vec2()));
        // Nothing has laid out a hidden node, and the others draw beyond their boxes as time passes.
        if ((isOneOf<ui::Widget, ui::Layout>(component) && !document.isActiveInTree(id)) ||
            isOneOf<ui::Skeleton, ui::Armature, ui::ParticleSystem, ui::MotionStreak, ui::Graphics>(component) ||
            (isOneOf<ui::TiledMap>(component) && !document.isActiveInTree(id)))
            room.isUnbounded = true;
    }
    return room;
}

std::vector<SiblingRoom> findSiblingRooms(const ui::Document& document, const Guards& guards,
                                          const std::vector<bool>& draws) {
    std::vector<NodeId> parentsFirst{ui::Document::top};
    for (std::size_t i = 0; i < parentsFirst.size(); ++i) {
        const std::vector<NodeId>& children = document[parentsFirst[i]].children;
        parentsFirst.insert(parentsFirst.end(), children.begin(), children.end());
    }
    std::ranges::reverse(parentsFirst);
    std::vector<SiblingRoom> rooms(document.size());
    for (const NodeId id : parentsFirst) {
        SiblingRoom& room = rooms[id] = ownRoomOf(document, id, guards, draws[id]);
        for (const NodeId child : document[id].children) {
            room.picture.cover(rooms[child].picture);
            room.touches.cover(rooms[child].touches);
            room.isUnbounded = room.isUnbounded || rooms[child].isUnbounded;
        }
    }
    return rooms;
}

}  // namespace quadshot
