// A node's flags index two tables of step chains, composed at compile time. A clean node's update chain is empty.

#include "core/scene/render_flow.h"

#include <bit>
#include <utility>

#include "core/scene/layering.h"
#include "core/scene/renderer.h"

namespace quadshot {
namespace {

/// `dirtyFlags` is what was dirty in this node when the walk came to it.
using Step = void (*)(RenderContext& context, Node& node, FlowFlags dirtyFlags);

template <std::size_t Count>
using Chain = std::array<Step, Count + 1>;

/// For each set of flags, this gives the steps whose bits are set, ended by a null.
template <std::size_t Count>
constexpr std::array<Chain<Count>, 1U << Count> composeChains(const std::array<Step, Count>& steps) {
    std::array<Chain<Count>, 1U << Count> chains{};
    for (unsigned flags = 0; flags < chains.size(); ++flags) {
        std::size_t length = 0;
        for (unsigned bit = 0; bit < Count; ++bit) {
            if ((flags >> bit & 1U) != 0) chains[flags][length++] = steps[bit];
        }
    }
    return chains;
}

void runChain(const Step* step, RenderContext& context, Node& node, FlowFlags dirtyFlags) {
    for (; *step != nullptr; ++step) (*step)(context, node, dirtyFlags);
}

void updateLocalTransform(RenderContext& /*context*/, Node& node, FlowFlags /*dirtyFlags*/) {
    node.local = node.transform.matrix();
}

void updateWorldTransform(RenderContext& context, Node& node, FlowFlags /*dirtyFlags*/) {
    node.world = node.inheritsTransform ? compose(context.tree[node.parent].world, node.local) : node.local;
}

void updateOpacity(RenderContext& context, Node& node, FlowFlags /*dirtyFlags*/) {
    node.displayedColor.a =
        node.inheritsOpacity ? modulate(node.color.a, context.tree[node.parent].displayedColor.a) : node.color.a;
}

void updateColor(RenderContext& context, Node& node, FlowFlags /*dirtyFlags*/) {
    const Color shown =
        node.inheritsColor ? modulate(node.color, context.tree[node.parent].displayedColor) : node.color;
    node.displayedColor = {shown.r, shown.g, shown.b, node.displayedColor.a};
}

void updateRenderData(RenderContext& context, Node& node, FlowFlags dirtyFlags) {
    if (node.renderer != nullptr) node.renderer->refresh(context, node, dirtyFlags);
}

constexpr auto updateChains =
    composeChains<5>({updateLocalTransform, updateWorldTransform, updateOpacity, updateColor, updateRenderData});

/// Takes on the parent's dirty flags, which a hidden node keeps until it shows. Returns whether the node is drawn.
bool arriveAt(const RenderContext& context, Node& node, FlowFlags parentDirtyFlags) {
    const int inherited = (node.inheritsTransform ? flow::worldTransform : 0) |
                          (node.inheritsOpacity ? flow::opacity : 0) | (node.inheritsColor ? flow::color : 0);
    node.flags |= static_cast<FlowFlags>(parentDirtyFlags & inherited);
    return node.visible && !node.removed && !(node.color.a == 0 && context.engine.skipsTransparentSubtrees);
}

/// Runs the update chain, and returns what was dirty.
FlowFlags update(RenderContext& context, Node& node) {
    const auto dirtyFlags = static_cast<FlowFlags>(node.flags & flow::allDirty);
    if (dirtyFlags == 0) return 0;
    node.flags ^= dirtyFlags;
    runChain(updateChains[dirtyFlags | flow::renderData].data(), context, node, dirtyFlags);
    return dirtyFlags;
}

void renderSubtree(RenderContext& context, Node& node, FlowFlags parentDirtyFlags);

void preRenderStep(RenderContext& context, Node& node, FlowFlags /*dirtyFlags*/) {
    node.renderer->preRender(context, node);
}

void childrenBehindStep(RenderContext& context, Node& node, FlowFlags dirtyFlags) {
    for (const NodeId child : context.tree.childrenOf(node).first(node.behind))
        renderSubtree(context, context.tree[child], dirtyFlags);
}

void renderStep(RenderContext& context, Node& node, FlowFlags /*dirtyFlags*/) {
    node.renderer->render(context, node);
}

void childrenStep(RenderContext& context, Node& node, FlowFlags dirtyFlags) {
    for (const NodeId child : context.tree.childrenOf(node).subspan(node.behind))
        renderSubtree(context, context.tree[child], dirtyFlags);
}

void childrenInLayersStep(RenderContext& context, Node& node, FlowFlags dirtyFlags) {
    HeldBack held;
    HeldBack* const outer = std::exchange(context.heldBack, &held);
    for (const NodeId child : context.tree.childrenOf(node).subspan(node.behind)) {
        renderSubtree(context, context.tree[child], dirtyFlags);
        ++held.row;
    }
    context.heldBack = outer;
    submitInLayers(context, context.tree.idOf(node), held.submissions);
}

void postRenderStep(RenderContext& context, Node& node, FlowFlags /*dirtyFlags*/) {
    node.renderer->postRender(context, node);
}

constexpr auto renderChains = composeChains<6>(
    {preRenderStep, childrenBehindStep, renderStep, childrenStep, childrenInLayersStep, postRenderStep});

void runAsRenderRoot(const Step* steps, RenderContext& context, Node& node, FlowFlags dirtyFlags) {
    const RootEdge edge{context.tree.idOf(node)};
    context.submit(node, OpenGroup{}, static_cast<float>(node.description->renderRoot.value_or(0)));
    context.submit(node, edge, 0);
    runChain(steps, context, node, dirtyFlags);
    context.submit(node, edge, 0);
    context.submit(node, CloseGroup{});
}

void renderSubtree(RenderContext& context, Node& node, FlowFlags parentDirtyFlags) {
    if (!arriveAt(context, node, parentDirtyFlags)) {
        if (node.renderer != nullptr && !node.removed) node.renderer->renderHidden(context, node);
        return;
    }
    node.reachedAt = context.visit;
    const FlowFlags dirtyFlags = update(context, node);
    const Step* steps = renderChains[(node.flags % flow::renderRoot) >> std::countr_zero(flow::preRender)].data();
    if (node.flags < flow::renderRoot) return runChain(steps, context, node, dirtyFlags);

    HeldBack* const interrupted = (node.flags & flow::inTurn) != 0 ? context.heldBack : nullptr;
    if (interrupted != nullptr) ++interrupted->stretch;
    ((node.flags & flow::renderRoot) != 0 ? runAsRenderRoot : runChain)(steps, context, node, dirtyFlags);
    if (interrupted != nullptr) ++interrupted->stretch;
}

void updateSubtree(RenderContext& context, Node& node, FlowFlags parentDirtyFlags) {
    if (!arriveAt(context, node, parentDirtyFlags)) return;
    const FlowFlags dirtyFlags = update(context, node);
    if (dirtyFlags == 0) return;
    for (const NodeId child : context.tree.childrenOf(node)) updateSubtree(context, context.tree[child], dirtyFlags);
}

}  // namespace

void walkAndRender(RenderContext& context, NodeId root) {
    renderSubtree(context, context.tree[root], 0);
}

void walkAndUpdate(RenderContext& context, NodeId root) {
    updateSubtree(context, context.tree[root], 0);
}

}  // namespace quadshot
