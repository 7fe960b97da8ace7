#include "gl/painter.h"

#include "core/draw/batcher.h"
#include "core/draw/engines/cocos2dx3.h"
#include "core/draw/optimizer.h"

namespace quadshot::gl {

Image paintPlainly(Executor& executor, const DrawList& list) {
    executor.beginFrame(list);
    executor.execute(list);
    return executor.finishFrame(list);
}

void Painter::paintCommands(const DrawList& list, std::size_t first, std::size_t end) {
    // With few draws, finding a better order takes longer than it saves.
    constexpr std::size_t drawsWorthReordering = 16;
    const Plan plan = Plan::ofPart(list, first, end);
    batch(plan.runs.size() > drawsWorthReordering ? optimize(plan) : plan, cocos2dxProfile, Batching::Engine, cheaper_);
    cheaper_.time = list.time;
    executor_.execute(cheaper_);
}

std::shared_ptr<const Image> Painter::paint(const DrawList& list) {
    if (!takesShortCuts_) return std::make_shared<Image>(paintPlainly(executor_, list));
    const FrameHistory::FrameDiff diff = history_.compareAndKeep(list);
    if (diff.isSame) return last_;

    executor_.beginFrame(list);
    if (diff.backdrop < savedCommands_) savedCommands_ = 0;
    if (savedCommands_ > 0) executor_.restoreColor();
    if (diff.backdrop > savedCommands_) {
        paintCommands(list, savedCommands_, diff.backdrop);
        executor_.saveColor();
        savedCommands_ = diff.backdrop;
    }
    paintCommands(list, savedCommands_, std::numeric_limits<std::size_t>::max());
    return last_ = std::make_shared<Image>(executor_.finishFrame(list));
}

}  // namespace quadshot::gl
