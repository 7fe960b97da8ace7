#include "core/fix/screen_search.h"

#include <algorithm>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "core/analysis/combination.h"
#include "core/analysis/statistics.h"
#include "core/draw/optimizer.h"

namespace quadshot {
namespace {

/// A node that lost its sorting order would go under the rest of its row.
bool worksOnlyWhole(const Proposal& proposal) {
    return !proposal.changes.sortingOrders.empty() || proposal.kind == ProposalKind::Layer ||
           proposal.kind == ProposalKind::Modules;
}

/// Tells whether other nodes may move when a cache mode changes the label's size.
bool pushesOthers(const LoadedScene& scene, NodeId label) {
    const ui::Node* node = documentNodeOf(scene, label);
    if (node == nullptr) return false;
    return node->isSpawned || !node->children.empty() || (*scene.document)[node->parent].find<ui::Layout>() != nullptr;
}

double textureBytesOf(const Director& director) {
    return static_cast<double>(FrameCounter().count(director.frame()).textureBytes);
}

}  // namespace

FixEdit describeEdit(Proposal step, const LoadedScene& scene, const Case& which) {
    std::vector<std::string> names;
    for (const ProposalPart& part : step.parts) {
        names.insert(names.end(), part.names.begin(), part.names.end());
        if (!part.names.empty() || part.nodes.empty()) continue;
        const std::size_t others = part.nodes.size() - 1;
        names.push_back(scene.paths().of(part.nodes[0]) + (others > 0 ? fmt::format(" (and {} like it)", others) : ""));
    }
    if (!names.empty()) step.list(names);
    const bool movesText = step.risk == Risk::SingleLetters || step.risk == Risk::WholeLines;
    return {.kind = step.kind,
            .screen = which.name,
            .text = (step.wholeText.empty() ? step.text : step.wholeText) +
                    (movesText ? "; pixels may move inside the box of each" : ""),
            .caveat = step.caveat};
}

ScreenSearch::ScreenSearch(const Case& which, const LoadedScene& scene, const SceneFiles& files,
                           const FixPermissions& permissions, EditVerifier& verifier)
    : which_(which),
      permissions_(permissions),
      verifier_(verifier),
      trials_(scene, files),
      proposals_(trials_.propose()),
      keptNodes_(findKeptNodes(scene, *which.config)) {
    for (const Command* command : dropInvisible(scene.director.plan()).commands) seen_.insert(command->node);
    trials_.restrict = [this](Proposal& proposal) { restrict(proposal); };
}

void ScreenSearch::restrict(Proposal& proposal) {
    if (!proposal.hasEdits()) return;
    if (offered_ != proposal.kind && !permissions_.allows(proposal, *which_.config)) return proposal.parts.clear();
    // What may be done at all is done for any saving.
    proposal.reach = Proposal::Reach::Narrow;
    const std::size_t partsBefore = proposal.parts.size();
    std::erase_if(proposal.parts, [&](const ProposalPart& part) {
        // The picture says nothing about the look of a node that is not in it. A label may look different anyway.
        const bool isUnseen = !proposal.keepsLook() && !worksOnlyWhole(proposal) &&
                              proposal.kind != ProposalKind::Label &&
                              std::ranges::none_of(part.nodes, [&](NodeId id) { return seen_.contains(id); });
        return isUnseen || permissions_.touchesKeptNode(part, trials_.scene(), keptNodes_);
    });
    if (worksOnlyWhole(proposal) && proposal.parts.size() < partsBefore) proposal.parts.clear();
    if (vetsParts_ && !proposal.parts.empty()) keepHarmlessParts(proposal);
    if (!proposal.parts.empty() && proposal.parts.size() < partsBefore) proposal.gatherParts(trials_.scene());
}

void ScreenSearch::keepHarmlessParts(Proposal& proposal) {
    constexpr int maxTries = 16;
    std::vector<ProposalPart> parts = std::exchange(proposal.parts, {});
    // The likely culprits are tried apart, so that they do not use up the tries of the others.
    const auto staysAlone = [&](const ProposalPart& part) {
        const auto pushes = [&](NodeId id) { return pushesOthers(trials_.scene(), id); };
        return proposal.kind != ProposalKind::Label || std::ranges::none_of(part.nodes, pushes);
    };
    const auto pushing = std::stable_partition(parts.begin(), parts.end(), staysAlone);
    for (const std::span<const ProposalPart> group :
         {std::span(parts.begin(), pushing), std::span(pushing, parts.end())}) {
        int triesLeft = worksOnlyWhole(proposal) ? 1 : maxTries;
        if (!group.empty()) bisect(group, proposal, triesLeft);
    }
}

/// Gives the proposal those of the parts that harm no screen.
void ScreenSearch::bisect(std::span<const ProposalPart> parts, Proposal& proposal, int& triesLeft) {
    if (triesLeft == 0) return;
    --triesLeft;
    const Proposal tried{.kind = proposal.kind, .text = {}, .parts = {parts.begin(), parts.end()}};
    if (verify({&tried, 1})) {
        proposal.parts.insert(proposal.parts.end(), parts.begin(), parts.end());
    } else if (parts.size() > 1) {
        bisect(parts.first(parts.size() / 2), proposal, triesLeft);
        bisect(parts.subspan(parts.size() / 2), proposal, triesLeft);
    }
}

std::vector<Proposal> ScreenSearch::restrictedPool() {
    std::vector<Proposal> pool = proposals_;
    for (Proposal& proposal : pool) restrict(proposal);
    std::erase_if(pool, [](const Proposal& proposal) { return !proposal.hasEdits(); });
    return pool;
}

Advice ScreenSearch::combine(std::span<const Proposal> pool) {
    if (pool.empty()) return {};
    return combineEdits(trials_, pool, [](const Advice& /*tried*/) { return true; });
}

std::optional<VerifiedEdits> ScreenSearch::verify(std::span<const Proposal> steps) {
    const std::optional<SceneFiles> edited = trials_.filesWith(steps);
    if (!edited) return std::nullopt;
    const auto dependsOnMotion = [](const Proposal& step) {
        return step.kind != ProposalKind::Label && step.kind != ProposalKind::Packable;
    };
    return verifier_.verify(edited->files,
                            {.paintsWholeClips = std::ranges::any_of(steps, dependsOnMotion),
                             .allowsCharLabels = permissions_.isAskedFor(ProposalKind::Label, *which_.config)});
}

std::optional<ScreenSearch::Found> ScreenSearch::verified(Advice candidate) {
    if (candidate.saving == 0) return std::nullopt;
    trials_.trim(candidate);
    std::optional<VerifiedEdits> edits = verify(candidate.steps);
    if (!edits || edits->saving == 0) {
        wasRefused_ = true;
        return std::nullopt;
    }
    Found found{std::move(*edits), {}};
    for (const Proposal& step : candidate.steps) found.edits.push_back(describeEdit(step, trials_.scene(), which_));
    return found;
}

std::optional<ScreenSearch::Found> ScreenSearch::run() {
    if (auto best = verified(combine(restrictedPool()))) return best;
    if (!wasRefused_) return std::nullopt;

    vetsParts_ = true;
    const std::vector<Proposal> pool = restrictedPool();
    if (auto harmless = verified(combine(pool))) return harmless;
    for (const Proposal& proposal : pool) {
        if (auto single = verified(trials_.attempt({proposal}))) return single;
    }
    return std::nullopt;
}

std::vector<FixOffer> ScreenSearch::findOffers() {
    vetsParts_ = false;
    std::set<ProposalKind> withheld;
    for (const Proposal& proposal : proposals_) {
        if (proposal.hasEdits() && !proposal.isUnnoticeable && !permissions_.allows(proposal, *which_.config))
            withheld.insert(proposal.kind);
    }
    std::vector<FixOffer> offers;
    for (const ProposalKind kind : withheld) {
        offered_ = kind;
        std::vector<Proposal> pool = restrictedPool();
        // What the verifier has refused would count as this kind's saving.
        if (wasRefused_) std::erase_if(pool, [&](const Proposal& each) { return each.kind != kind; });
        Advice best = combine(pool);
        const Changes changes = changesOf(best.steps);
        std::erase_if(best.steps, [&](const Proposal& step) { return step.kind != kind; });
        if (best.saving == 0 || best.steps.empty()) continue;
        offers.push_back(
            {.kind = kind,
             .saving = best.saving,
             .screens = 1,
             .moreTextureBytes = textureBytesOf(*trials_.build(changes)) - textureBytesOf(trials_.scene().director),
             .costs = best.caveats()});
    }
    offered_.reset();
    return offers;
}

}  // namespace quadshot
