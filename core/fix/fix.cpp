#include "core/fix/fix.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/analysis/combination.h"
#include "core/draw/optimizer.h"

namespace quadshot {
namespace {

/// Sets of parts that were painted and changed the look of their nodes. No other fix can undo that, so later rounds
/// need not paint them again. Each is the text of its proposal, and then the path of each part's first node.
using VisibleChanges = std::set<std::vector<std::string>>;

/// Finds the next changes for a scene, which may have had some already.
class FixRound {
public:
    FixRound(const LoadedScene& scene, const SceneFiles& files, const Image& original, Backend& backend,
             VisibleChanges& visibleChanges)
        : trials_(scene, files), original_(original), backend_(backend), visibleChanges_(visibleChanges) {
        for (const Command* command : dropInvisible(scene.director.plan()).commands) seen_.insert(command->node);
    }

    /// With its fix and its difference.
    std::optional<Advice> run() {
        std::vector<Proposal> pool;
        for (Proposal& proposal : trials_.propose()) {
            if (proposal.hasEdits()) keepHarmlessParts(proposal);
            if (proposal.hasEdits()) pool.push_back(std::move(proposal));
        }
        const auto isHarmless = [&](const Advice& tried) { return keepsPicture(changesOf(tried.steps)); };
        if (auto best = verified(combineEdits(trials_, pool, isHarmless))) return best;

        // The rest is for when the best does not keep the picture once it is in the files.
        std::vector<Proposal> keepingLook;
        std::ranges::copy_if(pool, std::back_inserter(keepingLook), &Proposal::keepsLook);
        if (keepingLook.size() < pool.size()) {
            if (auto safer = verified(combineEdits(trials_, keepingLook, isHarmless))) return safer;
        }
        for (const Proposal& proposal : pool) {
            Advice alone = trials_.attempt({proposal});
            if (!isWorthwhile(proposal.reach, trials_.drawCallsNow(), alone.drawCalls)) continue;
            if (auto single = verified(std::move(alone))) return single;
        }
        return std::nullopt;
    }

private:
    /// Nothing unless it saves draw calls and keeps the picture, as the scene opens from the edited files.
    std::optional<Advice> verified(Advice candidate) {
        if (candidate.saving == 0) return std::nullopt;
        trials_.trim(candidate);
        trials_.addFix(candidate);
        if (!candidate.fix || candidate.saving == 0) return std::nullopt;
        candidate.difference = compareFrames(original_, paintWith(trials_.scene(), candidate, backend_));
        if (candidate.difference->largest > unnoticedLevels) return std::nullopt;
        return candidate;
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
        if (!parts.empty()) bisect(parts, proposal, paintingsLeft);
        if (!proposal.parts.empty()) proposal.gatherParts(trials_.scene());
    }

    /// Gives the proposal those of the parts that keep the picture.
    void bisect(std::span<const ProposalPart> parts, Proposal& proposal, int& paintingsLeft) {
        if (paintingsLeft == 0) return;
        --paintingsLeft;
        if (areHarmless(parts, proposal)) {
            proposal.parts.insert(proposal.parts.end(), parts.begin(), parts.end());
        } else if (parts.size() > 1) {
            bisect(parts.first(parts.size() / 2), proposal, paintingsLeft);
            bisect(parts.subspan(parts.size() / 2), proposal, paintingsLeft);
        }
    }

    bool areHarmless(std::span<const ProposalPart> parts, const Proposal& proposal) {
        Changes changes;
        for (const ProposalPart& part : parts) changes.add(part.changes);
        if (proposal.keepsLook()) return keepsPicture(changes);

        std::vector<std::string> key{proposal.pattern};
        for (const ProposalPart& part : parts) key.push_back(trials_.scene().paths().of(part.nodes.front()));
        if (visibleChanges_.contains(key)) return false;
        if (keepsPicture(changes)) return true;
        visibleChanges_.insert(std::move(key));
        return false;
    }

    Trials trials_;
    const Image& original_;
    Backend& backend_;
    VisibleChanges& visibleChanges_;
    std::set<NodeId> seen_;
};

}  // namespace

Advice findSafeFix(const LoadedScene& scene, const SceneFiles& files, Backend& backend) {
    const Frame& frame = scene.director.frame();
    const Image original = backend.paint(frame.list);
    Advice all{.steps = {}, .drawCalls = frame.list.draws.size()};
    VisibleChanges visibleChanges;
    // Each round lowers the count, so they come to an end.
    std::optional<Advice> next = FixRound(scene, files, original, backend, visibleChanges).run();
    while (next) {
        for (const Proposal& step : next->steps) {
            // The rest of a step points into the scene of its round.
            all.steps.push_back({.kind = step.kind, .text = step.text, .caveat = step.caveat});
        }
        all.drawCalls = next->drawCalls;
        all.difference = next->difference;
        all.fix = next->fix;
        const ReopenedScene fixed(all.fix.value(), frame.number);
        next = FixRound(fixed.scene(), all.fix.value(), original, backend, visibleChanges).run();
    }
    all.saving = frame.list.draws.size() - all.drawCalls;
    return all;
}

}  // namespace quadshot
