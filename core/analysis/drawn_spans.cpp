#include "core/analysis/drawn_spans.h"

namespace quadshot {

std::vector<DrawnSpan> spansOfNodes(const Director& built) {
    const DrawList& list = built.frame().list;
    std::vector<DrawnSpan> spans(built.stage().tree.size());
    for (const Draw& draw : list.draws) {
        for (const Command* command : list.commandsOf(draw)) {
            const bool merges =
                command->canMerge() && command->material->mergesWithItself() && draw.state.stencil.drawsColor();
            const BatchKey key{merges ? command->material : nullptr, command->cameraMask};
            DrawnSpan span{.drawsAnything = true, .first = key, .last = key};
            for (const Vertex& vertex : command->vertices) {
                const Vec2 point =
                    command->model != nullptr ? transformPoint(*command->model, vertex.position) : vertex.position;
                span.box.cover({.low = point, .high = point});
            }
            spans[command->node].append(span);
        }
    }
    return spans;
}

std::vector<SiblingRoom> findRoomsBeside(std::span<const DrawnSpan> spans, const NodeTree& tree,
                                         const ui::Document& document, const Guards& guards) {
    std::vector<bool> draws(document.size());
    for (NodeId id = 0; id < tree.size(); ++id) {
        const NodeId saved = tree[id].description->documentNode;
        if (spans[id].drawsAnything && saved != noNode) draws[saved] = true;
    }
    return findSiblingRooms(document, guards, draws);
}

}  // namespace quadshot
