#include "core/analysis/combination.h"

#include <algorithm>
#include <map>

#include "core/analysis/order_proposals.h"

namespace quadshot {
namespace {

std::vector<Proposal> withStep(std::vector<Proposal> steps, Proposal next) {
    steps.push_back(std::move(next));
    return steps;
}

void addBestOrder(Trials& trials, Advice& advice, std::vector<Proposal> orders,
                  const std::function<bool(const Advice&)>& keepsPicture) {
    const std::vector<Proposal> base = advice.steps;
    // A restriction may compare pictures, so only the orders that could win go through it.
    std::multimap<std::size_t, Proposal> byCount;
    for (Proposal& order : orders) {
        if (order.parts.empty()) continue;
        const std::size_t drawCalls = trials.attempt(withStep(base, order)).drawCalls;
        byCount.emplace(drawCalls, std::move(order));
    }
    for (auto& [drawCalls, whole] : byCount) {
        if (drawCalls >= advice.drawCalls) return;
        Proposal order = trials.keepWritable(std::move(whole));
        if (!order.hasEdits()) continue;
        Advice tried = trials.attempt(withStep(base, std::move(order)));
        if (tried.drawCalls < advice.drawCalls && keepsPicture(tried)) advice = std::move(tried);
    }
}

void dropNeedlessSteps(Trials& trials, Advice& advice, Proposal::Reach reach) {
    for (std::size_t i = advice.steps.size(); i-- > 0;) {
        if (advice.steps[i].reach != reach) continue;
        std::vector<Proposal> others = advice.steps;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
        Advice without = trials.attempt(std::move(others));
        if (isWorthwhile(reach, without.drawCalls, advice.drawCalls)) continue;
        advice = std::move(without);
        // A step that was kept may only have made up for this one.
        i = advice.steps.size();
    }
}

Advice combineFrom(Trials& trials, std::vector<Proposal> steps,
                   const std::function<bool(const Advice&)>& keepsPicture) {
    const LoadedScene& scene = trials.scene();
    Advice advice = trials.attempt(std::move(steps));
    if (std::optional<Proposal> order =
            proposeSiblingOrder(scene, *trials.build(changesOf(advice.steps)), trials.guards()))
        addBestOrder(trials, advice, {std::move(*order)}, keepsPicture);
    addBestOrder(trials, advice, proposeLayering(scene, *trials.build(changesOf(advice.steps)), trials.guards()),
                 keepsPicture);
    dropNeedlessSteps(trials, advice, Proposal::Reach::Wide);
    dropNeedlessSteps(trials, advice, Proposal::Reach::Narrow);
    return advice;
}

}  // namespace

bool isWorthwhile(Proposal::Reach reach, std::size_t drawCallsWithout, std::size_t drawCallsWith) {
    constexpr std::size_t fewDrawCalls = 10;
    constexpr std::size_t tenths = 10;
    if (drawCallsWith >= drawCallsWithout) return false;
    return reach == Proposal::Reach::Narrow ||
           (drawCallsWithout > fewDrawCalls && (drawCallsWithout - drawCallsWith) * tenths >= drawCallsWithout);
}

Advice combineEdits(Trials& trials, std::span<const Proposal> pool,
                    const std::function<bool(const Advice&)>& keepsPicture) {
    std::vector<Proposal> common;
    std::vector<Proposal> cacheModes;
    for (const Proposal& proposal : pool) {
        const bool isOrder = proposal.drawsInLayers() || proposal.kind == ProposalKind::Order;
        if (proposal.hasEdits() && !isOrder)
            (proposal.kind == ProposalKind::Label ? cacheModes : common).push_back(proposal);
    }
    if (cacheModes.empty()) return combineFrom(trials, std::move(common), keepsPicture);
    Advice best;
    for (Proposal& cacheMode : cacheModes) {
        Advice tried = combineFrom(trials, withStep(common, std::move(cacheMode)), keepsPicture);
        if (tried.saving > best.saving) best = std::move(tried);
    }
    return best;
}

}  // namespace quadshot
