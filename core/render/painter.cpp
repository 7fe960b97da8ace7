#include "core/render/painter.h"

#include <limits>
#include <unordered_set>

#include "core/draw/batcher.h"
#include "core/draw/engines/cocos2dx3.h"
#include "core/draw/optimizer.h"
#include "core/platform/heap.h"

namespace quadshot {
namespace {

bool takesMuchMemory(const DrawList& list) {
    constexpr std::size_t manyPixels = 18'000'000;
    // A frame has colour and depth, and is read into a picture.
    std::size_t pixels = 3 * list.size.area();
    std::unordered_set<const Texture*> seen;
    for (const Draw& draw : list.draws) {
        const Texture* texture = draw.material->texture;
        if (texture != nullptr && seen.insert(texture).second) pixels += texture->size.area();
    }
    return pixels > manyPixels;
}

}  // namespace

Painter::~Painter() {
    last_.reset();
    // The next scene's blocks seldom fit the gaps that a large frame leaves.
    if (savesMemory_) releaseFreeHeap();
}

void Painter::paintCommands(const DrawList& list, std::size_t first, std::size_t end) {
    // With few draws, finding a better order takes longer than it saves.
    constexpr std::size_t drawsWorthReordering = 16;
    // Draws are kept this small, as a back end copies the whole of one before it fills a pixel.
    constexpr BatchingRules rules{.bufferVertices = 65'536, .bufferIndices = 98'304};
    if (first == 0 && end > list.commands.size() && !backend_.gainsFromFewerDraws())
        return backend_.execute(list, 0, list.draws.size());
    const Plan plan = Plan::ofPart(list, first, end);
    const bool reorders = backend_.gainsFromFewerDraws() && plan.runs.size() > drawsWorthReordering;
    rebatch(reorders ? optimize(plan) : plan, rules, rebatched_);
    rebatched_.time = list.time;
    backend_.execute(rebatched_, 0, rebatched_.draws.size());
}

std::shared_ptr<const Image> Painter::paint(const DrawList& list, bool isLast) {
    // The history does not follow what render textures hold from earlier frames.
    if (!takesShortCuts_ || !list.earlierTargets.empty()) return std::make_shared<Image>(backend_.paint(list));
    const FrameHistory::FrameDiff diff = history_.compareAndKeep(list);
    if (diff.isSame) return last_;

    savesMemory_ = isLast && takesMuchMemory(list);
    if (savesMemory_) releaseFreeHeap();
    backend_.beginFrame(list);
    if (savesMemory_) backend_.saveMemory();
    if (diff.backdrop < savedCommands_) savedCommands_ = 0;
    if (savedCommands_ > 0) backend_.restoreColor();
    if (diff.backdrop > savedCommands_) {
        paintCommands(list, savedCommands_, diff.backdrop);
        backend_.saveColor();
        savedCommands_ = diff.backdrop;
    }
    paintCommands(list, savedCommands_, std::numeric_limits<std::size_t>::max());
    if (savesMemory_) savedCommands_ = 0;
    return last_ = std::make_shared<Image>(backend_.finishFrame(list));
}

}  // namespace quadshot
