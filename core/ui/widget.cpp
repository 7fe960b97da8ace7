#include "core/ui/arrange.h"

namespace quadshot::ui {
namespace {

/// The origin and the scale of the space of the node's parent, in that of an ancestor. Rotation is ignored.
std::pair<Vec2, Vec2> parentSpaceIn(const Document& document, NodeId ancestor, const Node& node) {
    Vec2 origin(0);
    Vec2 scale(1);
    for (NodeId at = node.parent; at != ancestor; at = document[at].parent) {
        if (at == noNode) return {Vec2(0), Vec2(1)};
        origin = Vec2(document[at].position) + origin * Vec2(document[at].scale);
        scale *= Vec2(document[at].scale);
    }
    return {origin, scale};
}

}  // namespace

void apply(Document& document, NodeId id, const Widget& widget) {
    Node& node = document[id];
    const NodeId targetId = widget.target != noNode ? widget.target : node.parent;
    const Node& target = document[targetId];
    const auto [origin, zoom] = parentSpaceIn(document, targetId, node);

    for (const int axis : {0, 1}) {
        const Widget::Axis& margins = widget.axes.at(static_cast<std::size_t>(axis));
        // For a target with no box, the engine takes the visible area.
        const float span = (target.hasBox ? target : document[Document::top]).size[axis];
        const float shift = (target.hasBox ? target.corner()[axis] : 0) - origin[axis];
        const float factor = zoom[axis] != 0 ? 1 / zoom[axis] : 1;
        const auto inPixels = [&](const Widget::Margin& margin) {
            return margin.amount * (margin.isAbsolute ? 1 : span);
        };
        const float low = (shift + inPixels(margins.low)) * factor;
        const float high = (shift + span - inPixels(margins.high)) * factor;

        const float scale = std::abs(node.scale[axis]);
        const float anchor = node.scale[axis] < 0 ? 1 - node.anchor[axis] : node.anchor[axis];
        const float length = node.size[axis] * scale;
        if (margins.low.aligns && margins.high.aligns) {
            if (scale != 0) node.size[axis] = (high - low) / scale;
            node.position[axis] = low + anchor * (high - low);
        } else if (margins.center.aligns) {
            node.position[axis] = (shift + span / 2 + inPixels(margins.center)) * factor + (anchor - 0.5F) * length;
        } else if (margins.low.aligns) {
            node.position[axis] = low + anchor * length;
        } else if (margins.high.aligns) {
            node.position[axis] = high + (anchor - 1) * length;
        }
    }
}

}  // namespace quadshot::ui
