#include "core/render/frame_history.h"

#include <algorithm>

namespace quadshot {
namespace {

/// Finds the first command that needs or leaves more than the frame's colour: depth, a stencil or a render texture.
std::size_t endOfPlainStart(const DrawList& list) {
    const auto offFrame = std::ranges::find_if(
        list.clears, [&](const ClearOperation& clear) { return list.views[clear.view].target != nullptr; });
    for (std::size_t index = 0; index < list.draws.size(); ++index) {
        const Draw& draw = list.draws[index];
        const bool followsTarget = (offFrame != list.clears.end() && offFrame->beforeDraw <= index) ||
                                   list.views[draw.state.view].target != nullptr;
        const Material& material = *draw.material;
        if (followsTarget || draw.state.stencil.mode != Stencil::Mode::Off || material.depth != Depth::Ignore ||
            material.raster.depth.isOn() || material.raster.stencil)
            return draw.first;
    }
    return list.commands.size();
}

/// Finds where in the list's commands each clear comes.
std::vector<ClearOperation> clearsByCommand(const DrawList& list) {
    std::vector<ClearOperation> clears = list.clears;
    for (ClearOperation& clear : clears) clear.beforeDraw = list.firstCommandOf(clear.beforeDraw);
    return clears;
}

std::size_t countUnchanged(const DrawList& list, const DrawList& before) {
    auto old = before.draws.begin();
    for (const Draw& draw : list.draws) {
        if (draw.material->program->dependsOnTime()) return draw.first;
        for (std::size_t i = draw.first; i < draw.first + draw.count; ++i) {
            if (i == before.commands.size() || list.commands[i] != before.commands[i] ||
                list.commands[i]->changedAt > before.visit)
                return i;
            const bool entersDraw = i == draw.first || i == old->first + old->count;
            if (i == old->first + old->count) ++old;
            if (entersDraw && (old->state != draw.state || old->material != draw.material)) return i;
        }
    }
    return list.commands.size();
}

}  // namespace

FrameHistory::FrameDiff FrameHistory::compareAndKeep(const DrawList& list) {
    FrameDiff diff;
    if (before_ && before_->views == list.views && clearsByCommand(*before_) == clearsByCommand(list)) {
        const std::size_t unchanged = countUnchanged(list, *before_);
        const bool overlayIsSame = list.overlay == nullptr || list.builtAt == before_->builtAt;
        diff = {unchanged == list.commands.size() && unchanged == before_->commands.size() && overlayIsSame,
                std::min(unchanged, endOfPlainStart(list))};
    }
    if (before_ && before_->builtAt == list.builtAt) {
        before_->visit = list.visit;
    } else {
        before_ = list;
    }
    return diff;
}

}  // namespace quadshot
