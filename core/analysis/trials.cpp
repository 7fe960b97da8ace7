#include "core/analysis/trials.h"

#include <algorithm>
#include <iterator>

#include "core/analysis/order_proposals.h"

namespace quadshot {
namespace {

/// Says for each node whether it has a draw call in common with another.
std::vector<bool> findBatchedNodes(const Director& built) {
    const DrawList& list = built.frame().list;
    std::vector<bool> isBatched(built.stage().tree.size());
    for (const Draw& draw : list.draws) {
        const Commands commands = list.commandsOf(draw);
        if (commands.empty() || commands.front()->node == commands.back()->node) continue;
        for (const Command* command : commands) isBatched[command->node] = true;
    }
    return isBatched;
}

}  // namespace

Trials::Trials(const LoadedScene& scene, const std::optional<SceneFiles>& files) : scene_(scene), guards_(scene) {
    if (files) guards_ = editor_.emplace(scene, *files).guardsOf(scene);
}

std::vector<Proposal> Trials::propose() {
    std::vector<Proposal> proposals = quadshot::propose(scene_, guards_);
    for (Proposal& proposal : proposals) proposal = keepWritable(std::move(proposal));
    return proposals;
}

Proposal Trials::keepWritable(Proposal proposal) {
    proposal = withWritableParts(std::move(proposal));
    if (restrict) restrict(proposal);
    return proposal;
}

Proposal Trials::withWritableParts(Proposal proposal) {
    const auto hasEdit = [](const ProposalPart& part) { return part.edit.has_value(); };
    if (!editor_ || proposal.needsScript() || std::ranges::none_of(proposal.parts, hasEdit)) return proposal;
    const auto isWritable = [&](const ProposalPart& part) {
        const auto canWrite = [&](const ui::Edit& edit) { return editor_->canWrite(edit); };
        if (!part.edit || !canWrite(*part.edit) || !std::ranges::all_of(part.furtherEdits, canWrite)) return false;
        if (!part.changes.dynamicAtlas) return true;
        // A flag or a setting of quadshot's can overrule the project's.
        const std::optional<SceneFiles> edited = editor_->apply({&*part.edit, 1});
        return edited && ReopenedScene(*edited, 0).scene().description.dynamicAtlas;
    };
    std::vector<ProposalPart> writable;
    std::ranges::copy_if(proposal.parts, std::back_inserter(writable), isWritable);
    if (writable.empty()) {
        for (ProposalPart& part : proposal.parts) part.edit.reset();
        if (editor_->canWrite() && proposal.kind != ProposalKind::Modules) proposal.means = Proposal::Means::Script;
    } else if (writable.size() < proposal.parts.size()) {
        proposal.parts = std::move(writable);
        proposal.gatherParts(scene_);
    }
    return proposal;
}

void Trials::countBuild() {
    constexpr double framesWorthOneBuild = 100;
    nodesBuilt_ +=
        static_cast<double>(scene_.description.nodeCount) * (1 + scene_.director.frame().number / framesWorthOneBuild);
}

bool Trials::mayGoOn() const {
    constexpr double maxNodesBuilt = 2e6;
    return nodesBuilt_ < maxNodesBuilt;
}

std::unique_ptr<Director> Trials::build(const Changes& changes) {
    countBuild();
    return buildWith(scene_, changes, discarded_);
}

Advice Trials::attempt(std::vector<Proposal> steps) {
    countBuild();
    Diagnostics diagnostics;
    const Changes changes = changesOf(steps);
    const std::unique_ptr<Director> built = buildWith(scene_, changes, diagnostics);
    const DrawList& list = built->frame().list;
    const bool swaps = diagnostics.has(Warning::LayeringSwapsOverlap) ||
                       ((!changes.sortingOrders.empty() || !changes.passes.empty()) &&
                        swapsOverlapping(scene_.director.frame().list, list));

    Advice advice{std::move(steps), list.draws.size(), drawCallsNow() - std::min(list.draws.size(), drawCallsNow())};
    for (const Proposal& step : advice.steps) {
        const Risk risk = swaps && step.drawsInLayers() ? Risk::SwappedOverlap : step.risk;
        if (risk != Risk::None && std::ranges::count(advice.risks, risk) == 0) advice.risks.push_back(risk);
    }
    return advice;
}

void Trials::trimStep(Advice& advice, std::size_t step) {
    Changes others;
    for (const Proposal& other : advice.steps) {
        if (&other != &advice.steps[step]) others.add(other.changes);
    }
    std::vector<ProposalPart>& parts = advice.steps[step].parts;
    const auto dropIfUnneeded = [&](const auto& isLeftOut) {
        if (!mayGoOn() || std::ranges::none_of(parts, isLeftOut) || std::ranges::all_of(parts, isLeftOut)) return;
        Changes changes = others;
        for (const ProposalPart& part : parts) {
            if (!isLeftOut(part)) changes.add(part.changes);
        }
        const std::size_t drawCalls = build(changes)->frame().list.draws.size();
        if (drawCalls > advice.drawCalls) return;
        advice.drawCalls = drawCalls;
        std::vector<ProposalPart> kept;
        std::ranges::remove_copy_if(parts, std::back_inserter(kept), isLeftOut);
        parts = std::move(kept);
    };

    // Most parts that are not needed still stand alone after the change, and those can go in one try.
    const std::vector<bool> isBatched = findBatchedNodes(*build(changesOf(advice.steps)));
    dropIfUnneeded([&](const ProposalPart& part) {
        return std::ranges::none_of(part.nodes, [&](NodeId id) { return isBatched[id]; });
    });
    constexpr std::size_t maxTriedAlone = 24;
    for (std::size_t i = parts.size() <= maxTriedAlone ? parts.size() : 0; i-- > 0;)
        dropIfUnneeded([&](const ProposalPart& part) { return &part == &parts[i]; });
    advice.steps[step].gatherParts(scene_);
}

void Trials::trim(Advice& advice) {
    if (!scene_.document) return;
    for (std::size_t step = 0; step < advice.steps.size(); ++step) {
        // A node that lost its sorting order would go under the rest of its row.
        const Proposal& proposal = advice.steps[step];
        if (proposal.parts.size() > 1 && proposal.changes.sortingOrders.empty()) trimStep(advice, step);
    }
    advice.saving = drawCallsNow() - std::min(advice.drawCalls, drawCallsNow());
}

std::optional<SceneFiles> Trials::filesWith(std::span<const Proposal> steps) {
    if (!editor_ || !std::ranges::all_of(steps, &Proposal::hasEdits)) return std::nullopt;
    std::vector<ui::Edit> edits;
    for (const Proposal& step : steps) {
        for (const ProposalPart& part : step.parts) {
            edits.push_back(part.edit.value());
            edits.insert(edits.end(), part.furtherEdits.begin(), part.furtherEdits.end());
        }
    }
    return editor_->apply(edits);
}

void Trials::addFix(Advice& advice) {
    advice.fix = filesWith(advice.steps);
    if (!advice.fix) return;
    // An edit also reaches the copies that are not drawn, and may move other nodes.
    advice.drawCalls = editor_.value().countDrawCalls(*advice.fix, scene_.director.frame().number);
    advice.saving = drawCallsNow() - std::min(advice.drawCalls, drawCallsNow());
}

}  // namespace quadshot
