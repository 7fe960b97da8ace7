#include "core/draw/optimizer.h"

#include <algorithm>
#include <bitset>
#include <map>
#include <numeric>
#include <tuple>

#include "core/draw/coverage_index.h"
#include "core/draw/reach.h"

namespace quadshot {
namespace {

/// For each of the plan's commands, a box around the pixels that it can change; empty if it can be dropped.
std::vector<PixelBox> findEffects(const Plan& plan) {
    std::vector<PixelBox> effects(plan.commands.size());
    ClipTracker clips(plan.frameSize);
    for (const Run& run : plan.runs) {
        const View& view = plan.views[run.state.view];
        const Stencil& stencil = run.state.stencil;
        const PixelBox open = clips.enter(view, run.state, plan.commandsOf(run));
        if (run.fixedMaterial != nullptr) {
            // Its commands are not drawn with their own materials, so those tell nothing.
            std::ranges::fill(std::span(effects).subspan(run.first, run.count), open);
            continue;
        }
        for (std::uint32_t i = run.first; i < run.first + run.count; ++i) {
            const Command& command = *plan.commands[i];
            if (!view.sees(command) || (stencil.drawsColor() && isFullyTransparent(command))) continue;
            effects[i] = stencil.mode == Stencil::Mode::Reset ? open : pixelsReached(command, view).intersect(open);
        }
    }

    // Backwards: stencil work counts only if something drawn later tests its bit.
    std::map<const Texture*, std::bitset<Stencil::bits>> testedBits;
    for (std::size_t index = plan.runs.size(); index-- > 0;) {
        const Run& run = plan.runs[index];
        const View& view = plan.views[run.state.view];
        const Stencil& stencil = run.state.stencil;
        const std::span<PixelBox> own = std::span(effects).subspan(run.first, run.count);
        if (stencil.mode == Stencil::Mode::Off || std::ranges::all_of(own, &PixelBox::empty)) continue;
        std::bitset<Stencil::bits>& tested = testedBits[view.target];
        if (stencil.mode == Stencil::Mode::Test) {
            tested |= (2U << stencil.level) - 1;
        } else if (!tested[stencil.level]) {
            std::ranges::fill(own, PixelBox{});
        } else if (stencil.mode == Stencil::Mode::Reset && clips.resetsWholeTarget(view, run.state)) {
            tested.reset(stencil.level);
        }
    }
    return effects;
}

bool canJoin(const Run& before, const Run& after) {
    return before.state == after.state && !after.clear.any() && before.fixedMaterial == nullptr &&
           after.fixedMaterial == nullptr;
}

/// Keeps the commands that have an effect, and leaves `effects` in step with them.
Plan keepEffective(const Plan& plan, std::vector<PixelBox>& effects) {
    Plan kept{plan.frameSize, plan.views, {}, {}};
    Reasons flushedBy;
    for (const Run& run : plan.runs) {
        const auto first = static_cast<std::uint32_t>(kept.commands.size());
        for (std::uint32_t i = run.first; i < run.first + run.count; ++i) {
            if (effects[i].empty()) continue;
            effects[kept.commands.size()] = effects[i];
            kept.commands.push_back(plan.commands[i]);
        }
        const auto count = static_cast<std::uint32_t>(kept.commands.size()) - first;
        flushedBy.add(run.flushedBy);
        if (count == 0 && !run.clear.any()) continue;
        if (!kept.runs.empty() && canJoin(kept.runs.back(), run)) {
            kept.runs.back().count += count;
        } else {
            kept.runs.push_back(
                {run.state, run.clear, flushedBy, run.flushNode, first, count, run.fixedMaterial, run.fixedPass});
        }
        flushedBy = {};
    }
    return kept;
}

/// Numbers batches across a whole frame. The numbers only rise, so the index is never cleared between runs.
class Regrouper {
public:
    explicit Regrouper(Size largestTarget) : lastBatchAt_(largestTarget) {}

    /// Moves commands back, and then the same from the other end: a label that nothing covers can wait for the last
    /// one.
    void regroup(std::span<const Command*> commands, std::span<PixelBox> effects) {
        if (commands.size() < 3 || moveBack(commands, effects)) return;
        std::ranges::reverse(commands);
        std::ranges::reverse(effects);
        moveBack(commands, effects);
        std::ranges::reverse(commands);
    }

private:
    /// Returns whether that left one batch for each material, which is the best possible.
    bool moveBack(std::span<const Command*> commands, std::span<PixelBox> effects) {
        const std::uint32_t firstBatch = nextBatch_;
        std::map<std::tuple<const Material*, std::uint32_t, std::uint16_t>, std::vector<std::uint32_t>> batchesByKey;
        std::vector<std::uint32_t> batchOf(commands.size());
        for (std::size_t i = 0; i < commands.size(); ++i) {
            const Command& command = *commands[i];
            if (command.canMerge() && command.material->mergesWithItself()) {
                batchOf[i] =
                    joinOrOpen(batchesByKey[{command.material, command.cameraMask, command.buffer}], effects[i]);
            } else {
                batchOf[i] = nextBatch_++;
            }
            lastBatchAt_.raise(effects[i], batchOf[i]);
        }

        // A counting sort, which is stable and linear.
        std::vector<std::size_t> starts(nextBatch_ - firstBatch + 1);
        for (const std::uint32_t batch : batchOf) ++starts[batch - firstBatch + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        const std::vector<const Command*> unsorted(commands.begin(), commands.end());
        const std::vector<PixelBox> unsortedEffects(effects.begin(), effects.end());
        for (std::size_t i = 0; i < unsorted.size(); ++i) {
            const std::size_t place = starts[batchOf[i] - firstBatch]++;
            commands[place] = unsorted[i];
            effects[place] = unsortedEffects[i];
        }
        return std::ranges::all_of(batchesByKey, [](const auto& entry) { return entry.second.size() == 1; });
    }

    std::uint32_t joinOrOpen(std::vector<std::uint32_t>& batches, const PixelBox& box) {
        if (!batches.empty()) {
            const auto earliest = std::ranges::lower_bound(batches, lastBatchAt_.highest(box, batches.front()));
            if (earliest != batches.end()) return *earliest;
        }
        return batches.emplace_back(nextBatch_++);
    }

    CoverageIndex lastBatchAt_;
    std::uint32_t nextBatch_ = 1;
};

}  // namespace

Plan dropInvisible(const Plan& plan) {
    std::vector<PixelBox> effects = findEffects(plan);
    return keepEffective(plan, effects);
}

Plan optimize(const Plan& plan) {
    std::vector<PixelBox> effects = findEffects(plan);
    Plan optimized = keepEffective(plan, effects);

    PixelBox extent = PixelBox::of(plan.frameSize);
    for (const View& view : plan.views) {
        if (view.target != nullptr) extent = extent.unite(PixelBox::of(view.target->size));
    }
    Regrouper regrouper({extent.width(), extent.height()});
    for (const Run& run : optimized.runs) {
        if (run.fixedMaterial != nullptr) continue;
        regrouper.regroup(std::span(optimized.commands).subspan(run.first, run.count),
                          std::span(effects).subspan(run.first, run.count));
    }
    return optimized;
}

}  // namespace quadshot
