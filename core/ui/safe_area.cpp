#include <algorithm>
#include <span>
#include <vector>

#include <glm/common.hpp>

#include "core/ui/arrange.h"

namespace quadshot::ui {
namespace {

/// Gives the insets in the scene's units, counted from the edges of the visible area.
Insets marginsOn(const Screen& screen, Vec2 area, Node::SafeArea kind) {
    Insets insets = screen.insets;
    const Vec2 frame = screen.frame.vector();
    if (const int along = frame.x > frame.y ? 0 : 1; kind == Node::SafeArea::Symmetric)
        insets.low[along] = insets.high[along] = std::max(insets.low[along], insets.high[along]);
    const Vec2 unitsPerPixel = screen.shown / (frame * screen.viewport.size());
    const Vec2 bar = glm::max((frame * unitsPerPixel - area) / 2.F, 0.F);
    return {glm::max(insets.low * unitsPerPixel - bar, 0.F), glm::max(insets.high * unitsPerPixel - bar, 0.F)};
}

/// Widget.updateAlignment aligns the node's ancestors first.
void alignFromTop(Document& document, NodeId id) {
    std::vector<NodeId> line;
    for (NodeId at = id; at != Document::top; at = document[at].parent) line.push_back(at);
    std::ranges::reverse(line);
    applyAll<Widget>(document, line);
}

}  // namespace

void applySafeAreas(Document& document, std::span<const NodeId> nodes, const Screen& screen) {
    for (const NodeId id : nodes) {
        Node& node = document[id];
        auto* widget = node.safeArea != Node::SafeArea::None ? node.findAny<Widget>() : nullptr;
        if (widget == nullptr) continue;
        alignFromTop(document, id);
        const Vec2 before = node.position;
        const Insets margins = marginsOn(screen, document[Document::top].size, node.safeArea);
        for (const int axis : {0, 1}) {
            Widget::Axis& own = widget->axes.at(static_cast<std::size_t>(axis));
            own.low = {.aligns = true, .amount = margins.low[axis]};
            own.high = {.aligns = true, .amount = margins.high[axis]};
        }
        apply(document, id, *widget);
        // SafeArea.updateArea moves the anchor rather than the node, so children that have no Widget stay put.
        for (const int axis : {0, 1}) {
            if (node.size[axis] != 0) node.anchor[axis] -= (node.position[axis] - before[axis]) / node.size[axis];
        }
        apply(document, id, *widget);
        restoreHeld(document, id);
    }
}

}  // namespace quadshot::ui
