#include "core/runtime/director.h"

#include <algorithm>

#include "core/base/stopwatch.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

void warnOfBlendSums(RenderContext& context, const DrawList& list) {
    for (const Draw& draw : list.draws) {
        for (const Command* command : list.commandsOf(draw)) {
            const Blend own = command->material->blend;
            if (own == draw.material->blend || draw.pass > 0 || !context.wants(Warning::BlendSumQuirk)) continue;
            context.warn(Warning::BlendSumQuirk, command->node,
                         "the engine takes its blend factors " + describe(own) + " for those of the node before, " +
                             describe(draw.material->blend) + ", as they have the same sum");
        }
    }
}

void warnOfLeftDepthTest(RenderContext& context, const DrawList& list) {
    for (const Draw& draw : list.draws) {
        if (draw.state.depthOf(*draw.material) == draw.material->depth) continue;
        context.warn(Warning::MeshDepthQuirk, list.commands[draw.first]->node,
                     "a Sprite3D with a globalZOrder has left the depth test on, so 3D can hide this node, as in the "
                     "engine");
    }
}

}  // namespace

void Director::runScene(NodeId root) {
    if (frame_.root != noNode) stage_.tree.setRunning(frame_.root, false);
    frame_.root = root;
    stage_.tree.setRunning(root, true);
}

const Frame& Director::advanceTo(int number) {
    QUADSHOT_ASSERT(number >= frame_.number);
    bool listIsStale = false;
    while (frame_.number < number) {
        ++frame_.number;
        tick();
        if (const auto next = switches_.find(frame_.number); next != switches_.end()) runScene(next->second);
        beforeVisit_.tick(stage_.tree, 0);
        if (frame_.number == number || stage_.targetHistory.watchesAny()) {
            if (listIsStale) stage_.tree.structureChanged = true;
            draw();
        } else if (stage_.context.binder.usesDynamicAtlas()) {
            // The dynamic atlas packs in order of first use, so it has to see every frame. Nobody sees its batches.
            stage_.beginVisit();
            if (takesShortCuts && stage_.refreshInPlace()) continue;
            stage_.planScene(frame_.root, plan_);
            if (notification_ != noNode) stage_.planNotification(notification_, plan_);
            listIsStale = true;
        }
    }
    return frame_;
}

void Director::tick() {
    Stopwatch watch;
    // A timeline can be sought while no time passes.
    if (frame_.number > 0) timeline_.step(stage_);
    const auto covers = [&](const std::pair<int, int>& range) {
        return frame_.number >= range.first && frame_.number < range.second;
    };
    if (std::ranges::none_of(playback_.paused, covers)) {
        const float dt = frame_.number == 0 ? 0 : 1 / playback_.fps;
        actions_.tick(stage_.tree, dt);
        scheduler.tick(stage_.tree, dt);
    }
    frame_.tickTime = watch.lap();
}

void Director::draw() {
    Stopwatch watch;
    const RenderContext& context = stage_.context;
    stage_.beginVisit();
    const bool planHolds = takesShortCuts && stage_.refreshInPlace();
    if (!planHolds) stage_.planScene(frame_.root, plan_);
    if (!planHolds) {
        sceneViews_ = plan_.views.size();
        if (notification_ != noNode) stage_.planNotification(notification_, plan_);
        frame_.nodes =
            stage_.tree.countLive(frame_.root) + (notification_ != noNode ? stage_.tree.countLive(notification_) : 0);
        frame_.culled = context.culled;
    }
    frame_.visitTime = watch.lap();

    // The optimiser's result depends on where things are, not only on what they are.
    if (!planHolds || batching == Batching::Optimized) {
        batch(plan_, context.engine, batching, frame_.list);
        if (context.engine.mergesByBlendSum) warnOfBlendSums(stage_.context, frame_.list);
        warnOfLeftDepthTest(stage_.context, frame_.list);
        frame_.list.builtAt = context.visit;
        if (playback_.displayStats) showStats();
    }
    frame_.list.visit = context.visit;
    frame_.list.time = static_cast<float>(frame_.number) / playback_.fps;
    frame_.list.clearColor = playback_.clearColor;
    stage_.targetHistory.advance(frame_.list);
    frame_.batchTime = watch.lap();
}

void Director::showStats() {
    std::size_t drawCalls = 0;
    std::size_t vertices = 0;
    for (const Draw& draw : frame_.list.draws) {
        if (draw.state.view >= sceneViews_) break;
        ++drawCalls;
        vertices += draw.vertices;
    }
    frame_.list.overlay = &overlay_.show(drawCalls, vertices, frame_.list.size, stage_.materials);
}

NodeId Director::findNode(std::string_view path, const SourceLocation& namedAt) const {
    const NodeTree& tree = stage_.tree;
    const NodePaths& paths = stage_.context.paths;
    std::string hint;
    NodeId found = noNode;
    if (constexpr std::string_view prefix = "/@notification"; path.starts_with(prefix) && notification_ != noNode) {
        found = paths.find(notification_, path.substr(prefix.size()), hint);
    } else {
        found = paths.find(frame_.root, path, hint);
        std::string otherHint;
        for (NodeId root = 0; found == noNode && root < tree.size(); root = tree[root].subtreeEnd) {
            if (root != notification_) found = paths.find(root, path, otherHint);
        }
    }
    if (found == noNode) throw InputError(namedAt, "no node at " + inQuotes(path) + ": " + hint);
    return found;
}

}  // namespace quadshot
