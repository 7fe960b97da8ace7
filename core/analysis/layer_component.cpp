#include "core/analysis/layer_component.h"

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/ui/graft.h"
#include "core/ui/layer_passes.h"

namespace quadshot {
namespace {

/// Spells the indices of the children that lead from its row to a node, as in "2.1".
std::string spellPlaceInRow(const NodeTree& tree, NodeId list, NodeId id) {
    std::vector<std::ptrdiff_t> indices;
    for (; tree[id].parent != list; id = tree[id].parent) {
        const std::span<const NodeId> siblings = tree.childrenOf(tree[tree[id].parent]);
        indices.insert(indices.begin(), std::ranges::find(siblings, id) - siblings.begin());
    }
    return fmt::format("{}", fmt::join(indices, "."));
}

/// A component on a panel would rule out one on a list inside it, whose rows come only as the game runs.
bool isPanelAroundEmptyList(const ui::Document& document, NodeId id) {
    const auto isList = [&](NodeId each) {
        const NodeId parent = document[each].parent;
        return document[each].find<ui::Layout>() != nullptr ||
               (parent != noNode && document[parent].find<ui::Mask>() != nullptr && !document[each].isDrawable());
    };
    return !isList(id) && std::ranges::any_of(ui::subtreeOf(document, id), [&](NodeId below) {
        return document[below].children.empty() && isList(below);
    });
}

}  // namespace

std::vector<bool> findLayeredNodes(const LoadedScene& scene, const NodeTree& tree) {
    std::vector<bool> isLayered(tree.size());
    for (NodeId id = 0; id < tree.size(); ++id) {
        const ui::Node* node = documentNodeOf(scene, id);
        if (node == nullptr || ui::findLayers(*node) == nullptr) continue;
        for (NodeId above = tree[id].parent; above != noNode; above = tree[above].parent) isLayered[above] = true;
        for (NodeId below = id; below < tree[id].subtreeEnd; ++below) isLayered[below] = true;
        id = tree[id].subtreeEnd - 1;
    }
    return isLayered;
}

bool mayHoldLayerComponent(const LoadedScene& scene, NodeId list) {
    const ui::Node* node = documentNodeOf(scene, list);
    if (node == nullptr || node->isSpawned || !scene.document->features.layersScript) return false;
    if (isPanelAroundEmptyList(*scene.document, scene.director.stage().tree[list].description->documentNode))
        return false;
    // Games open their dialogs on a Canvas, and those cover its other children.
    return node->find<ui::Canvas>() == nullptr && node->find<ui::RenderRoot>() == nullptr;
}

std::optional<Proposal> proposeLayerComponent(const LoadedScene& scene, const NodeTree& tree, NodeId list,
                                              std::span<const std::pair<NodeId, int>> orders) {
    if (!mayHoldLayerComponent(scene, list)) return std::nullopt;
    ProposalPart part{.nodes = {list}};
    std::vector<std::string> starts;
    for (const auto& [id, pass] : orders) {
        if (std::cmp_greater(pass, starts.size())) starts.push_back(spellPlaceInRow(tree, list, id));
        part.changes.sortingOrders.emplace_back(id, tree[list].sortingOrder + pass);
    }
    // What follows the list stays over it.
    for (NodeId id = tree[list].subtreeEnd; id < tree.size(); ++id)
        part.changes.sortingOrders.emplace_back(id, tree[id].sortingOrder + static_cast<int>(starts.size()));
    const std::string passes = fmt::format("{}", fmt::join(starts, " "));
    part.edit = ui::AddLayers{documentNodeOf(scene, list)->origin.object, passes};

    Proposal proposal{
        .kind = ProposalKind::Layer,
        .text = fmt::format(
            R"(draw like parts of all rows together, in {} passes: add the script {} with Passes "{}" to {{}})",
            starts.size() + 1, ui::layersScript, passes),
        .caveat = "rows must not overlap, and the script does nothing in a native build",
        .reach = Proposal::Reach::Wide,
        .parts = {std::move(part)}};
    proposal.gatherParts(scene);
    return proposal;
}

}  // namespace quadshot
