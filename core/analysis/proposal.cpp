#include "core/analysis/proposal.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

/// Gives a text such as "/a, /b, /c and 3 more".
std::string shortList(std::span<const std::string> names) {
    constexpr std::size_t maxNamed = 3;
    if (names.size() <= maxNamed + 1) return joined(names, ", ");
    return fmt::format("{} and {} more", joined(names.first(maxNamed), ", "), names.size() - maxNamed);
}

std::string withList(std::string pattern, const std::string& list) {
    const std::size_t place = pattern.find("{}");
    return place == std::string::npos ? pattern : pattern.replace(place, 2, list);
}

/// The editor's user makes one change for all the copies.
std::string nameOfCopies(const ProposalPart& part, const LoadedScene& scene) {
    const std::size_t others = part.nodes.size() - 1;
    return scene.paths().of(part.nodes[0]) + (others > 0 ? fmt::format(" (and {} like it)", others) : "");
}

std::string scriptNoteOf(const Proposal& proposal, const LoadedScene& scene) {
    std::vector<std::string> names;
    for (const ProposalPart& part : proposal.parts) {
        if (part.isScripted) names.push_back(nameOfCopies(part, scene));
    }
    if (names.empty()) return "";
    const bool orders = !proposal.changes.childOrders.empty();
    return fmt::format("a script {} {}, so this needs a change in the script",
                       orders ? "orders the children of" : "makes or sets", shortList(names));
}

}  // namespace

std::string_view describe(Risk risk) {
    switch (risk) {
        case Risk::None: break;
        case Risk::AtlasRounding:
            return "an atlas rounds texture coordinates differently, which can move filtered pixels by a level or two";
        case Risk::WholeLines: return "text that was set letter by letter is then set as whole lines";
        case Risk::SingleLetters: return "text is then set letter by letter, with no kerning";
        case Risk::ExportedFont: return "an exported font may place its glyphs differently";
        case Risk::OtherFont: return "another font looks different";
        case Risk::OtherBlend: return "another blend mode looks different";
        case Risk::WholePixelClip: return "a rectangle clip's edges are cut to whole pixels";
        case Risk::SwappedOverlap: return "layering swaps nodes whose boxes overlap";
    }
    return "";
}

void Proposal::list(std::span<const std::string> names) {
    if (pattern.empty()) pattern = text;
    text = withList(pattern, shortList(names));
    wholeText = withList(pattern, joined(names, ", "));
}

void Proposal::listNodes(const LoadedScene& scene) {
    std::vector<std::string> paths;
    paths.reserve(nodes.size());
    for (const NodeId id : nodes) paths.push_back(scene.paths().of(id));
    list(paths);
}

void Proposal::gatherParts(const LoadedScene& scene) {
    changes = {};
    nodes.clear();
    for (const ProposalPart& part : parts) {
        changes.add(part.changes);
        nodes.insert(nodes.end(), part.nodes.begin(), part.nodes.end());
    }
    std::ranges::sort(nodes);
    scriptNote = scriptNoteOf(*this, scene);
    std::vector<std::string> names;
    for (const ProposalPart& part : parts) names.insert(names.end(), part.names.begin(), part.names.end());
    if (!names.empty()) return list(names);
    listNodes(scene);
    if (!scene.document || nodes.empty()) return;
    for (const ProposalPart& part : parts) names.push_back(nameOfCopies(part, scene));
    text = withList(pattern, shortList(names));
}

ProposalPart& PartsByPlace::at(const ui::FilePosition& place) {
    const auto [entry, isNew] =
        indices_.try_emplace({place.location().file, place.position.line, place.position.column}, parts_.size());
    if (isNew) parts_.emplace_back();
    return parts_[entry->second];
}

Proposal PartsByPlace::complete(Proposal proposal, const LoadedScene& scene) && {
    proposal.parts = std::move(parts_);
    proposal.gatherParts(scene);
    return proposal;
}

const ui::Node* documentNodeOf(const LoadedScene& scene, NodeId id) {
    const NodeId node = scene.director.stage().tree[id].description->documentNode;
    return scene.document && node != noNode ? &(*scene.document)[node] : nullptr;
}

const ui::Renderable* renderableOf(const LoadedScene& scene, NodeId id) {
    const ui::Node* node = documentNodeOf(scene, id);
    const ui::Component* renderer = node != nullptr ? node->renderer() : nullptr;
    if (const auto* sprite = std::get_if<ui::Sprite>(renderer)) return sprite;
    return std::get_if<ui::Label>(renderer);
}

std::unique_ptr<Director> buildWith(const LoadedScene& scene, const Changes& more, Diagnostics& diagnostics) {
    Changes changes = scene.changes;
    changes.add(more);
    auto director = std::make_unique<Director>(scene.description, changes, diagnostics);
    director->batching = scene.director.batching;
    director->takesShortCuts = scene.director.takesShortCuts;
    director->advanceTo(scene.director.frame().number);
    return director;
}

Changes changesOf(std::span<const Proposal> steps) {
    Changes changes;
    for (const Proposal& step : steps) changes.add(step.changes);
    return changes;
}

}  // namespace quadshot
