#include "core/analysis/skeleton_costs.h"

#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/scene/nodes/skeleton/armature.h"
#include "core/scene/nodes/skeleton/skeleton.h"
#include "core/scene/texture_binder.h"

namespace quadshot {
namespace {

const FigureRenderer* figureOf(const NodeTree& tree, const Command& command) {
    return command.node != noNode ? dynamic_cast<const FigureRenderer*>(tree[command.node].renderer) : nullptr;
}

/// Gives the proposal these nodes, each with its style edited.
template <typename Edit>
Proposal withStyles(Proposal proposal, const NodeTree& tree, const std::set<NodeId>& nodes, Edit edit) {
    for (const NodeId id : nodes) {
        const NodeDescription* description = tree[id].description;
        const auto replace = [&]<typename Props>(const Props* props) {
            if (props == nullptr || proposal.changes.replacedProps.contains(description)) return;
            const auto edited = std::make_shared<Props>(*props);
            edit(edited->style);
            proposal.changes.replacedProps.emplace(description, edited);
        };
        replace(description->as<SkeletonProps>());
        replace(description->as<ArmatureProps>());
        proposal.nodes.push_back(id);
    }
    return proposal;
}

/// Makes one proposal for each atlas whose pages fit on one.
void proposeOnePage(const NodeTree& tree, const std::set<NodeId>& nodes, std::vector<Proposal>& proposals) {
    std::map<Path, std::vector<NodeId>> users;
    for (const NodeId id : nodes) {
        if (const auto* props = tree[id].description->as<SkeletonProps>()) users[props->atlasFile].push_back(id);
    }
    for (const auto& [atlas, ids] : users) {
        const std::vector<const Texture*>& pages = tree[ids[0]].description->as<SkeletonProps>()->pages;
        MaterialTable unused;
        if (TextureBinder(unused).packTogether(pages).size() < pages.size()) continue;
        proposals.push_back({.kind = ProposalKind::SkeletonPages,
                             .text = fmt::format("export the atlas of {{}} on one page instead of {}", pages.size()),
                             .changes = {.atlases = {pages}},
                             .nodes = ids,
                             .risk = Risk::AtlasRounding});
    }
}

}  // namespace

std::optional<std::string> describeSkeletonBreak(const NodeTree& tree, Reason reason, const Command& before,
                                                 const Command& after) {
    const FigureRenderer* old = figureOf(tree, before);
    const FigureRenderer* next = figureOf(tree, after);
    if (reason == Reason::OwnMaterial) {
        if (after.material->isPrivate)
            return next != nullptr ? std::optional<std::string>("the skeleton has batching off") : std::nullopt;
        return old != nullptr ? std::optional<std::string>("the skeleton before has batching off") : std::nullopt;
    }
    if (old == nullptr || next == nullptr) return std::nullopt;
    const FigureRenderer::RunStart from = old->startOf(before);
    const FigureRenderer::RunStart to = next->startOf(after);
    if (reason == Reason::Texture && before.material->texture != after.material->texture)
        return fmt::format("atlas page {} -> {} for slot {}", before.material->texture->name,
                           after.material->texture->name, inQuotes(to.slot));
    if (reason != Reason::Blend) return std::nullopt;
    const auto modeName = [](skeleton::BlendMode mode) {
        return skeleton::blendModeNames.at(static_cast<std::size_t>(mode));
    };
    if (from.blend != to.blend)
        return fmt::format("blend mode {} -> {} for slot {}", modeName(from.blend), modeName(to.blend),
                           inQuotes(to.slot));
    if (old->style().premultipliedAlpha == next->style().premultipliedAlpha) return std::nullopt;
    return "only one of the two skeletons has premultiplied alpha";
}

std::vector<Proposal> proposeForSkeletons(const LoadedScene& scene) {
    const NodeTree& tree = scene.director.stage().tree;
    std::set<NodeId> unbatched;
    std::set<NodeId> changingPages;
    std::set<NodeId> blending;
    const Command* last = nullptr;
    for (const Command* command : scene.director.frame().list.commands) {
        const Command* before = std::exchange(last, command);
        const FigureRenderer* figure = figureOf(tree, *command);
        if (figure == nullptr) continue;
        if (figure->startOf(*command).blend != skeleton::BlendMode::Normal) blending.insert(command->node);
        if (before == nullptr || figureOf(tree, *before) == nullptr) continue;
        if (before->node == command->node) {
            if (before->material->texture != command->material->texture) changingPages.insert(command->node);
            continue;
        }
        for (const Command* neighbour : {before, command}) {
            if (neighbour->material->isPrivate) unbatched.insert(neighbour->node);
        }
    }

    std::vector<Proposal> proposals{
        withStyles({.kind = ProposalKind::SkeletonBatch, .text = "turn on Enable Batch for {}"}, tree, unbatched,
                   [](FigureStyle& style) { style.batches = true; }),
        withStyles({.kind = ProposalKind::SkeletonBlend,
                    .text = "give all the slots of {} the normal blend mode",
                    .risk = Risk::OtherBlend},
                   tree, blending, [](FigureStyle& style) { style.blendsNormally = true; })};
    proposeOnePage(tree, changingPages, proposals);
    return proposals;
}

}  // namespace quadshot
