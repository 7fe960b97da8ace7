#include "core/analysis/layer_component.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/row_passes.h"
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

bool isCopyOfPrefab(const ui::Node& child, const ui::Node& parent) {
    return child.identity.asset && (!parent.identity.asset || *child.identity.asset != *parent.identity.asset);
}

/// Gives the size of the largest set of children that are copies of one prefab, or that have as many children and whose
/// names differ only as those of copies do.
std::size_t countAlikeChildren(const ui::Document& document, const ui::Node& parent) {
    std::map<std::pair<std::string, std::size_t>, std::size_t> counts;
    std::size_t largest = 0;
    for (const NodeId id : parent.children) {
        const ui::Node& child = document[id];
        const std::string name = child.name.substr(0, child.name.find(" copy"));
        const std::string stem = name.substr(0, name.find_last_not_of("0123456789-_ ,") + 1);
        largest =
            std::max(largest, ++counts[isCopyOfPrefab(child, parent) ? std::pair(*child.identity.asset, std::size_t{0})
                                                                     : std::pair(stem, child.children.size())]);
    }
    return largest;
}

bool hasAlikeRows(const ui::Document& document, const ui::Node& node) {
    const std::size_t alike = countAlikeChildren(document, node);
    return alike >= 2 && 2 * alike > node.children.size();
}

Proposal proposalToAdd(const LoadedScene& scene, NodeId id, Passes passes, std::string text, std::string caveat) {
    ProposalPart part{.nodes = {id}, .changes = {.passes = {{id, passes}}}};
    part.edit = ui::AddLayers{documentNodeOf(scene, id)->origin.object, std::move(passes)};
    Proposal proposal{.kind = ProposalKind::Layer,
                      .text = std::move(text),
                      .caveat = std::move(caveat) + ", and the script does nothing in a native build",
                      .reach = Proposal::Reach::Wide,
                      .parts = {std::move(part)}};
    proposal.gatherParts(scene);
    return proposal;
}

}  // namespace

bool mayHoldLayerComponent(const LoadedScene& scene, NodeId id) {
    const ui::Node* node = documentNodeOf(scene, id);
    return node != nullptr && !node->isSpawned && scene.document->features.layersScript &&
           ui::findLayers(*node) == nullptr;
}

bool isFilledList(const LoadedScene& scene, const Guards& guards, NodeId id) {
    const ui::Document& document = *scene.document;
    const NodeId saved = scene.director.stage().tree[id].description->documentNode;
    if (saved == noNode) return false;
    const ui::Node& node = document[saved];
    const bool isScripted = guards.has(saved, use::known) || node.find<ui::Script>() != nullptr;
    const bool isInMask = node.parent != noNode && document[node.parent].find<ui::Mask>() != nullptr;
    return ((node.find<ui::Layout>() != nullptr && isScripted) || isInMask) && hasAlikeRows(document, node);
}

bool isBoard(const LoadedScene& scene, NodeId id) {
    constexpr std::size_t fewestTiles = 4;
    if (!mayHoldLayerComponent(scene, id)) return false;
    const ui::Node& node = *documentNodeOf(scene, id);
    return node.children.size() >= fewestTiles && countAlikeChildren(*scene.document, node) == node.children.size();
}

std::vector<Proposal> proposeRowPasses(const LoadedScene& scene, const NodeTree& tree, std::span<const DrawnSpan> spans,
                                       const Guards& guards, NodeId list) {
    if (!mayHoldLayerComponent(scene, list)) return {};
    const ui::Document& document = *scene.document;
    const NodeId saved = tree[list].description->documentNode;
    const ui::Node& node = document[saved];
    // Games open their dialogs on a Canvas, and those cover its other children.
    if (node.find<ui::Canvas>() != nullptr || node.find<ui::RenderRoot>() != nullptr) return {};
    if (!isFilledList(scene, guards, list) && node.find<ui::Layout>() == nullptr) {
        // Nothing keeps such rows apart once one moves. Only among copies of one prefab does that not matter.
        const auto moves = [&](NodeId id) { return guards.has(id, use::moves); };
        const auto isInstance = [&](NodeId id) { return isCopyOfPrefab(document[id], node); };
        if (!hasAlikeRows(document, node)) return {};
        if (std::ranges::any_of(node.children, moves) && !std::ranges::all_of(node.children, isInstance)) return {};
    }

    std::vector<std::string> starts;
    for (const auto& [id, pass] : RowPasses(tree, spans, list, RowPasses::Masks::Whole).orders()) {
        if (std::cmp_greater(pass, starts.size())) starts.push_back(spellPlaceInRow(tree, list, id));
    }
    const std::string count = starts.empty() ? "" : fmt::format(", in {} passes", starts.size() + 1);
    std::vector<Proposal> proposals;
    const auto offer = [&](std::string_view what) {
        const std::string passes = fmt::format("{}", fmt::join(starts, " "));
        const std::string text = fmt::format(R"(draw {} together{}: add the script {} with Passes "{}" to {{}})", what,
                                             count, ui::layersScript, passes);
        proposals.push_back(proposalToAdd(scene, list, {.starts = passes}, text, "rows must not overlap"));
    };
    if (!starts.empty()) offer("like parts of all rows");
    // A tile that a script brings to the front would go under those of another texture.
    const auto restacks = [&](NodeId id) { return guards.has(id, use::restacks); };
    if (isBoard(scene, list) && !restacks(saved) && std::ranges::none_of(node.children, restacks)) {
        starts.emplace_back(Passes::byTexture);
        offer("the rows that have one texture");
    }
    return proposals;
}

Proposal proposePanelPasses(const LoadedScene& scene, PanelPasses panel) {
    const std::string text = fmt::format("draw like parts of {{}} together, in {} passes: let fix add the script {}",
                                         panel.count, ui::layersScript);
    return proposalToAdd(scene, panel.panel, std::move(panel.passes), text, "its parts must stay where they are");
}

}  // namespace quadshot
