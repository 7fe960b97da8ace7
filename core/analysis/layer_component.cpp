#include "core/analysis/layer_component.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/row_passes.h"
#include "core/base/text.h"
#include "core/scene/row_names.h"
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

std::vector<std::string> spellPassStarts(const NodeTree& tree, std::span<const DrawnSpan> spans, NodeId list,
                                         std::string_view rowNames) {
    std::vector<std::string> starts;
    for (const auto& [id, pass] : RowPasses(tree, spans, list, RowPasses::Masks::Whole, rowNames).orders()) {
        if (std::cmp_greater(pass, starts.size())) starts.push_back(spellPlaceInRow(tree, list, id));
    }
    return starts;
}

bool isCopyOfPrefab(const ui::Node& child, const ui::Node& parent) {
    return child.identity.asset && (!parent.identity.asset || *child.identity.asset != *parent.identity.asset);
}

/// Gives the largest set of children that are copies of one prefab, or that have one stem and as many children.
std::vector<NodeId> findAlikeChildren(const ui::Document& document, const ui::Node& parent) {
    std::map<std::pair<std::string, std::size_t>, std::vector<NodeId>> sets;
    for (const NodeId id : parent.children) {
        const ui::Node& child = document[id];
        const bool isCopy = isCopyOfPrefab(child, parent);
        sets[{isCopy ? *child.identity.asset : std::string(stemOfName(child.name)), isCopy ? 0 : child.children.size()}]
            .push_back(id);
    }
    const auto largest = std::ranges::max_element(sets, {}, [](const auto& set) { return set.second.size(); });
    return largest != sets.end() ? std::move(largest->second) : std::vector<NodeId>();
}

bool areRows(std::span<const NodeId> alike, const ui::Node& parent) {
    return alike.size() >= 2 && 2 * alike.size() > parent.children.size();
}

/// Gives the stem of the rows' names, which is empty if they share none.
std::string namesOfRows(const ui::Document& document, std::span<const NodeId> rows) {
    const std::string stem(stemOfName(document[rows[0]].name));
    return std::ranges::all_of(rows, [&](NodeId id) { return stemOfName(document[id].name) == stem; }) ? stem : "";
}

Proposal proposalToAdd(const LoadedScene& scene, NodeId id, Passes passes, std::string text) {
    ProposalPart part{.nodes = {id}, .changes = {.passes = {{id, passes}}}};
    part.edit = ui::AddLayers{documentNodeOf(scene, id)->origin.object, std::move(passes)};
    Proposal proposal{.kind = ProposalKind::Layer,
                      .text = std::move(text),
                      .caveat =
                          "rows must not overlap, a panel's parts must stay where they are, and the script does "
                          "nothing in a native build",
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
    return ((node.find<ui::Layout>() != nullptr && isScripted) || isInMask) &&
           areRows(findAlikeChildren(document, node), node);
}

bool isBoard(const LoadedScene& scene, NodeId id) {
    constexpr std::size_t fewestTiles = 4;
    if (!mayHoldLayerComponent(scene, id)) return false;
    const ui::Node& node = *documentNodeOf(scene, id);
    const std::vector<NodeId> tiles = findAlikeChildren(*scene.document, node);
    return tiles.size() >= fewestTiles && areRows(tiles, node);
}

std::vector<Proposal> proposeRowPasses(const LoadedScene& scene, const NodeTree& tree, std::span<const DrawnSpan> spans,
                                       const Guards& guards, NodeId list) {
    if (!mayHoldLayerComponent(scene, list)) return {};
    const ui::Document& document = *scene.document;
    const NodeId saved = tree[list].description->documentNode;
    const ui::Node& node = document[saved];
    const std::vector<NodeId> rows = findAlikeChildren(document, node);
    const bool hasLayout = node.find<ui::Layout>() != nullptr;
    if (!hasLayout && !areRows(rows, node)) return {};
    const bool isList = hasLayout || isFilledList(scene, guards, list);
    if (!isList) {
        // Nothing keeps such rows apart once one moves. Only among copies of one prefab does that not matter.
        const auto moves = [&](NodeId id) { return guards.has(id, use::moves); };
        if (std::ranges::any_of(rows, moves) && !isCopyOfPrefab(document[rows[0]], node)) return {};
    }
    // Games put heroes on a board and dialogs on a Canvas, and those cover its rows.
    const bool isCanvas = node.find<ui::Canvas>() != nullptr || node.find<ui::RenderRoot>() != nullptr;
    const bool hasOthers = isCanvas || !isList || rows.size() < node.children.size();
    const std::string names = hasOthers && areRows(rows, node) ? namesOfRows(document, rows) : "";
    if (hasOthers && names.empty() && (isCanvas || !hasLayout)) return {};

    std::vector<std::string> starts = spellPassStarts(tree, spans, list, names);
    const std::string count = starts.empty() ? "" : fmt::format(", in {} passes", starts.size() + 1);
    std::vector<Proposal> proposals;
    const auto offer = [&](std::string_view what) {
        const std::string passes = fmt::format("{}", fmt::join(starts, " "));
        std::string text = fmt::format(R"(draw {} together{}: add the script {} to {{}}, with Passes "{}")", what,
                                       count, ui::layersScript, passes);
        if (!names.empty()) text += " and Row Names " + inQuotes(names);
        proposals.push_back(proposalToAdd(scene, list, {.starts = passes, .rows = names}, std::move(text)));
    };
    if (!starts.empty()) offer("like parts of all rows");
    // A tile that a script brings to the front would go under those of another texture.
    const auto restacks = [&](NodeId id) { return guards.has(id, use::restacks); };
    if (isBoard(scene, list) && !restacks(saved) && std::ranges::none_of(rows, restacks)) {
        starts.emplace_back(Passes::byTexture);
        offer("the rows that have one texture");
    }
    return proposals;
}

Proposal proposePanelPasses(const LoadedScene& scene, PanelPasses panel) {
    const std::string text = fmt::format("draw like parts of {{}} together, in {} passes: let fix add the script {}",
                                         panel.count, ui::layersScript);
    return proposalToAdd(scene, panel.panel, std::move(panel.passes), text);
}

}  // namespace quadshot
