#include "core/import/creator2/arrange.h"

namespace quadshot::creator {
namespace {

struct WidgetEdge {
    int flag;
    const char* margin;
    const char* isAbsolute;
};

/// For each axis: its low edge, its middle and its high edge.
constexpr std::array<std::array<WidgetEdge, 3>, 2> widgetEdges{{
    {{{8, "left", "isAbsLeft"}, {16, "horizontalCenter", "isAbsHorizontalCenter"}, {32, "right", "isAbsRight"}}},
    {{{4, "bottom", "isAbsBottom"}, {2, "verticalCenter", "isAbsVerticalCenter"}, {1, "top", "isAbsTop"}}},
}};

/// The origin and the scale of the space of the node's parent, in that of an ancestor. Rotation is ignored.
std::pair<Vec2, Vec2> parentSpaceIn(const SavedNode& ancestor, const SavedNode& node) {
    Vec2 origin(0);
    Vec2 scale(1);
    for (const SavedNode* at = node.parent; at != &ancestor; at = at->parent) {
        if (at == nullptr) return {Vec2(0), Vec2(1)};
        origin = Vec2(at->position) + origin * Vec2(at->scale);
        scale *= Vec2(at->scale);
    }
    return {origin, scale};
}

}  // namespace

void alignWidget(SavedNode& node, const SavedComponent& widget) {
    const SavedNode* chosen = widget.node("target");
    const SavedNode& target = chosen != nullptr ? *chosen : *node.parent;
    const auto [origin, zoom] = parentSpaceIn(target, node);
    const int flags = widget["alignFlags"].integer();

    for (const int axis : {0, 1}) {
        const auto& edges = widgetEdges.at(static_cast<std::size_t>(axis));
        const float span = target.size[axis];
        const float shift = target.corner()[axis] - origin[axis];
        const float factor = zoom[axis] != 0 ? 1 / zoom[axis] : 1;
        const auto aligns = [&](std::size_t edge) { return (flags & edges[edge].flag) != 0; };
        const auto margin = [&](std::size_t edge) {
            return widget.number(edges[edge].margin) * (widget[edges[edge].isAbsolute].boolean(true) ? 1 : span);
        };
        const float low = (shift + margin(0)) * factor;
        const float high = (shift + span - margin(2)) * factor;

        const float scale = std::abs(node.scale[axis]);
        const float anchor = node.scale[axis] < 0 ? 1 - node.anchor[axis] : node.anchor[axis];
        const float length = node.size[axis] * scale;
        if (aligns(0) && aligns(2)) {
            if (scale != 0) node.size[axis] = (high - low) / scale;
            node.position[axis] = low + anchor * (high - low);
        } else if (aligns(1)) {
            node.position[axis] = (shift + span / 2 + margin(1)) * factor + (anchor - 0.5F) * length;
        } else if (aligns(0)) {
            node.position[axis] = low + anchor * length;
        } else if (aligns(2)) {
            node.position[axis] = high + (anchor - 1) * length;
        }
    }
}

}  // namespace quadshot::creator
