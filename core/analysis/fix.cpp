#include "core/analysis/fix.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "core/analysis/combination.h"
#include "core/draw/optimizer.h"

namespace quadshot {
namespace {

/// Finds the next changes for a scene, which may have had some already.
class FixRound {
public:
    FixRound(const LoadedScene& scene, const SceneFiles& files, const Image& original, Backend& backend)
        : trials_(scene, files), original_(original), backend_(backend) {
        for (const Command* command : dropInvisible(scene.director.plan()).commands) seen_.insert(command->node);
    }

    /// With its fix and its difference.
    std::optional<Advice> run() {
        for (Advice& candidate : findCandidates()) {
            if (candidate.saving == 0) continue;
            trials_.trim(candidate);
            trials_.addFix(candidate);
            if (!candidate.fix || candidate.saving == 0) continue;
            candidate.difference = compareFrames(original_, paintWith(trials_.scene(), candidate, backend_));
            if (candidate.difference->largest <= unnoticedLevels) return std::move(candidate);
        }
        return std::nullopt;
    }

private:
    /// The first is the best. The others are for when it does not keep the picture once it is in the files.
    std::vector<Advice> findCandidates() {
        std::vector<Proposal> pool;
        for (Proposal& proposal : trials_.propose()) {
            if (proposal.hasEdits()) keepHarmlessParts(proposal);
            if (proposal.hasEdits()) pool.push_back(std::move(proposal));
        }
        const auto isHarmless = [&](const Advice& tried) { return keepsPicture(changesOf(tried.steps)); };
        std::vector<Advice> candidates{combineEdits(trials_, pool, isHarmless)};
        std::vector<Proposal> keepingLook;
        std::ranges::copy_if(pool, std::back_inserter(keepingLook), &Proposal::keepsLook);
        if (keepingLook.size() < pool.size()) candidates.push_back(combineEdits(trials_, keepingLook, isHarmless));
        for (const Proposal& proposal : pool) {
            Advice alone = trials_.attempt({proposal});
            if (isWorthwhile(proposal.reach, trials_.drawCallsNow(), alone.drawCalls))
                candidates.push_back(std::move(alone));
        }
        return candidates;
    }

    bool keepsPicture(const Changes& changes) {
        return compareFrames(original_, backend_.paint(trials_.build(changes)->frame().list)).largest <=
               unnoticedLevels;
    }

    void keepHarmlessParts(Proposal& proposal) {
        // Its parts work only together, and it is painted with the rest.
        if (!proposal.changes.sortingOrders.empty()) return;
        std::vector<ProposalPart> parts = std::exchange(proposal.parts, {});
        // The picture says nothing about the look of a node that is not in it.
        const auto isUnseen = [&](const ProposalPart& part) {
            return std::ranges::none_of(part.nodes, [&](NodeId id) { return seen_.contains(id); });
        };
        if (!proposal.keepsLook()) std::erase_if(parts, isUnseen);
        constexpr int maxPaintings = 16;
        int paintingsLeft = maxPaintings;
        if (!parts.empty()) bisect(parts, proposal.parts, paintingsLeft);
        if (!proposal.parts.empty()) proposal.gatherParts(trials_.scene());
    }

    void bisect(std::span<const ProposalPart> parts, std::vector<ProposalPart>& harmless, int& paintingsLeft) {
        if (paintingsLeft == 0) return;
        --paintingsLeft;
        Changes changes;
        for (const ProposalPart& part : parts) changes.add(part.changes);
        if (keepsPicture(changes)) {
            harmless.insert(harmless.end(), parts.begin(), parts.end());
        } else if (parts.size() > 1) {
            bisect(parts.first(parts.size() / 2), harmless, paintingsLeft);
            bisect(parts.subspan(parts.size() / 2), harmless, paintingsLeft);
        }
    }

    Trials trials_;
    const Image& original_;
    Backend& backend_;
    std::set<NodeId> seen_;
};

}  // namespace

Advice findSafeFix(const LoadedScene& scene, const SceneFiles& files, Backend& backend) {
    const Frame& frame = scene.director.frame();
    const Image original = backend.paint(frame.list);
    Advice all{.steps = {}, .drawCalls = frame.list.draws.size()};
    // Each round lowers the count, so they come to an end.
    std::optional<Advice> next = FixRound(scene, files, original, backend).run();
    while (next) {
        for (const Proposal& step : next->steps) {
            // The rest of a step points into the scene of its round.
            all.steps.push_back({.kind = step.kind, .text = step.text, .caveat = step.caveat});
        }
        all.drawCalls = next->drawCalls;
        all.difference = next->difference;
        all.fix = next->fix;
        const ReopenedScene fixed(all.fix.value(), frame.number);
        next = FixRound(fixed.scene(), all.fix.value(), original, backend).run();
    }
    all.saving = frame.list.draws.size() - all.drawCalls;
    return all;
}

}  // namespace quadshot
