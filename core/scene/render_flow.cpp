// A node's flags index two tables of step chains, composed at compile time. A clean node's update chain is empty.

#include "core/scene/render_flow.h"

#include <bit>

#include "core/scene/layering.h"
#include "core/scene/renderer.h"

namespace quadshot {
namespace {

/// `dirt` is what was dirty in this node when the walk came to it.
using Step = void (*)(Visit& visit, Node& node, FlowFlags dirt);

template <std::size_t Count>
using Chain = std::array<Step, Count + 1>;

/// For each set of flags, the steps whose bits are set, ended by a null.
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

void runChain(const Step* step, Visit& visit, Node& node, FlowFlags dirt) {
    for (; *step != nullptr; ++step) (*step)(visit, node, dirt);
}

void updateLocalTransform(Visit& visit, Node& node, FlowFlags /*dirt*/) {
    node.local = node.pose.matrix();
    ++visit.matricesComputed;
}

void updateWorldTransform(Visit& visit, Node& node, FlowFlags /*dirt*/) {
    node.world = node.inheritsTransform ? compose(visit.tree[node.parent].world, node.local) : node.local;
    ++visit.matricesComputed;
}

void updateOpacity(Visit& visit, Node& node, FlowFlags /*dirt*/) {
    node.shownColor.a =
        node.inheritsOpacity ? modulate(node.color.a, visit.tree[node.parent].shownColor.a) : node.color.a;
}

void updateColor(Visit& visit, Node& node, FlowFlags /*dirt*/) {
    const Color shown = node.inheritsColor ? modulate(node.color, visit.tree[node.parent].shownColor) : node.color;
    node.shownColor = {shown.r, shown.g, shown.b, node.shownColor.a};
}

void updateRenderData(Visit& visit, Node& node, FlowFlags dirt) {
    if (node.renderer != nullptr) node.renderer->refresh(visit, node, dirt);
}

constexpr auto updateChains =
    composeChains<5>({updateLocalTransform, updateWorldTransform, updateOpacity, updateColor, updateRenderData});

/// Takes on the parent's dirt, which a hidden node keeps until it shows. Returns whether the node is drawn.
bool arriveAt(const Visit& visit, Node& node, FlowFlags parentDirt) {
    const int inherited = (node.inheritsTransform ? flow::worldTransform : 0) |
                          (node.inheritsOpacity ? flow::opacity : 0) | (node.inheritsColor ? flow::color : 0);
    node.flags |= static_cast<FlowFlags>(parentDirt & inherited);
    return node.visible && !node.removed && !(node.color.a == 0 && visit.rules.skipsTransparentSubtrees);
}

/// Runs the update chain, and returns what was dirty.
FlowFlags update(Visit& visit, Node& node) {
    const auto dirt = static_cast<FlowFlags>(node.flags & flow::dirt);
    if (dirt == 0) return 0;
    node.flags ^= dirt;
    runChain(updateChains[dirt | flow::renderData].data(), visit, node, dirt);
    return dirt;
}

void renderSubtree(Visit& visit, Node& node, FlowFlags parentDirt);

void preRenderStep(Visit& visit, Node& node, FlowFlags /*dirt*/) {
    node.renderer->preRender(visit, node);
}

void childrenBehindStep(Visit& visit, Node& node, FlowFlags dirt) {
    for (const NodeId child : visit.tree.childrenOf(node).first(node.behind))
        renderSubtree(visit, visit.tree[child], dirt);
}

void renderStep(Visit& visit, Node& node, FlowFlags /*dirt*/) {
    node.renderer->render(visit, node);
}

void childrenStep(Visit& visit, Node& node, FlowFlags dirt) {
    for (const NodeId child : visit.tree.childrenOf(node).subspan(node.behind))
        renderSubtree(visit, visit.tree[child], dirt);
}

void childrenInLayersStep(Visit& visit, Node& node, FlowFlags dirt) {
    visit.heldBack.emplace();
    childrenStep(visit, node, dirt);
    submitInLayers(visit, visit.tree.idOf(node));
}

void postRenderStep(Visit& visit, Node& node, FlowFlags /*dirt*/) {
    node.renderer->postRender(visit, node);
}

constexpr auto renderChains = composeChains<6>(
    {preRenderStep, childrenBehindStep, renderStep, childrenStep, childrenInLayersStep, postRenderStep});

void renderSubtree(Visit& visit, Node& node, FlowFlags parentDirt) {
    if (!arriveAt(visit, node, parentDirt)) {
        if (node.renderer != nullptr && !node.removed) node.renderer->renderHidden(visit, node);
        return;
    }
    node.reachedAt = visit.number;
    const FlowFlags dirt = update(visit, node);
    runChain(renderChains[node.flags >> std::countr_zero(flow::preRender)].data(), visit, node, dirt);
}

void updateSubtree(Visit& visit, Node& node, FlowFlags parentDirt) {
    if (!arriveAt(visit, node, parentDirt)) return;
    const FlowFlags dirt = update(visit, node);
    if (dirt == 0) return;
    for (const NodeId child : visit.tree.childrenOf(node)) updateSubtree(visit, visit.tree[child], dirt);
}

}  // namespace

void walkAndRender(Visit& visit, NodeId root) {
    renderSubtree(visit, visit.tree[root], 0);
}

void walkAndUpdate(Visit& visit, NodeId root) {
    updateSubtree(visit, visit.tree[root], 0);
}

}  // namespace quadshot
