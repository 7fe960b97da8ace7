#include "core/ui/arrange.h"

#include "core/ui/setters.h"

namespace quadshot::ui {

std::vector<NodeId> withWidgetsThatFollow(const Document& document, std::span<const NodeId> nodes) {
    std::vector<NodeId> following;
    std::ranges::copy_if(nodes, std::back_inserter(following), [&](NodeId id) {
        const auto* widget = document[id].find<Widget>();
        return widget != nullptr && (widget->mode == Widget::Mode::Always || widget->isDue);
    });
    return following;
}

void repeatUntilAtRest(Document& document, std::span<const NodeId> nodes,
                       const std::function<void(int frame)>& runFrame) {
    constexpr int maxFrames = 12;
    std::vector<Vec4> before;
    for (int frame = 0; frame < maxFrames; ++frame) {
        runFrame(frame);
        for (const NodeId id : nodes) restoreHeld(document, id);
        std::vector<Vec4> after;
        after.reserve(nodes.size());
        for (const NodeId id : nodes) after.emplace_back(Vec2(document[id].position), document[id].size);
        if (after == before) return;
        before = std::move(after);
    }
}

}  // namespace quadshot::ui
