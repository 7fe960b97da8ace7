#include "core/analysis/advice.h"

#include <algorithm>

#include "core/base/text.h"

namespace quadshot {
namespace {

/// Builds the scene again with the changes made, and takes it to the same frame.
std::unique_ptr<Director> runWith(const LoadedScene& scene, std::span<const Proposal> steps, Diagnostics& diagnostics) {
    Changes changes = scene.changes;
    for (const Proposal& step : steps) changes.add(step.changes);
    auto director = std::make_unique<Director>(scene.description, changes, diagnostics);
    director->batching = scene.director.batching;
    director->takesShortCuts = scene.director.takesShortCuts;
    director->advanceTo(scene.director.frame().number);
    return director;
}

class Adviser {
public:
    explicit Adviser(const LoadedScene& scene)
        : scene_(scene), now_(scene.director.frame().list.draws.size()), proposals_(propose(scene)) {}

    std::vector<Advice> run() {
        for (const Proposal& proposal : proposals_) singles_.push_back(attempt({proposal}));
        std::vector<Advice> advice;
        for (const Advice& single : singles_) {
            const auto isAsGood = [&](const Advice& kept) {
                return kept.steps[0].kind == "layer" && single.steps[0].kind == "layer" && kept.saving >= single.saving;
            };
            if (single.saving > 0 && std::ranges::none_of(advice, isAsGood)) advice.push_back(single);
        }
        std::size_t toBeat = 0;
        for (const Advice& single : advice) toBeat = std::max(toBeat, single.saving);
        for (Advice combined = bestPair(); combined.saving > toBeat; combined = bestExtension(combined)) {
            toBeat = combined.saving;
            advice.push_back(combined);
        }
        std::ranges::stable_sort(advice, std::greater{}, &Advice::saving);
        return advice;
    }

private:
    Advice attempt(std::vector<Proposal> steps) {
        Diagnostics diagnostics;
        const std::size_t drawCalls = runWith(scene_, steps, diagnostics)->frame().list.draws.size();
        nodesBuilt_ += static_cast<double>(scene_.description.nodeCount) * (1 + scene_.director.frame().number / 20.0);
        Advice advice{std::move(steps), drawCalls, now_ - std::min(drawCalls, now_)};
        for (const Proposal& step : advice.steps) {
            const bool swaps = step.kind == "layer" && diagnostics.has(Warning::LayeringSwapsOverlap);
            const std::string risk = swaps ? "layering swaps nodes whose boxes overlap" : step.risk;
            if (!risk.empty() && std::ranges::count(advice.risks, risk) == 0) advice.risks.push_back(risk);
        }
        return advice;
    }

    /// Combinations are tried only for as long as that stays quick. The count is of work, so that every machine agrees.
    bool mayGoOn() const { return nodesBuilt_ < 1e7; }

    static bool isBetter(const Advice& one, const Advice& other) {
        return one.saving > other.saving || (one.saving == other.saving && one.risks.size() < other.risks.size());
    }

    /// The best of `base` with one more step, taken from the proposals from `first` on.
    Advice bestExtension(const Advice& base, std::size_t first = 0) {
        Advice best;
        for (const Proposal& next : std::span(proposals_).subspan(first)) {
            const auto excludes = [&](const Proposal& step) {
                return step.text == next.text || (step.kind == "label" && next.kind == "label");
            };
            if (std::ranges::any_of(base.steps, excludes) || !mayGoOn()) continue;
            std::vector<Proposal> steps = base.steps;
            steps.push_back(next);
            if (Advice tried = attempt(std::move(steps)); isBetter(tried, best)) best = std::move(tried);
        }
        return best;
    }

    /// Every pair is tried, as two changes that save nothing alone may save most of all together.
    Advice bestPair() {
        Advice best;
        for (std::size_t i = 0; i < singles_.size(); ++i) {
            if (Advice tried = bestExtension(singles_[i], i + 1); isBetter(tried, best)) best = std::move(tried);
        }
        return best;
    }

    const LoadedScene& scene_;
    std::size_t now_;
    std::vector<Proposal> proposals_;
    std::vector<Advice> singles_;
    double nodesBuilt_ = 0;
};

}  // namespace

Json Advice::toJson(const NodePaths& paths) const {
    const auto describeStep = [&](const Proposal& step) {
        Json json = Json::Object{{"kind", step.kind},
                                 {"text", step.text},
                                 {"nodes", Json::arrayOf(step.nodes, [&](NodeId id) { return paths.of(id); })}};
        for (const auto& atlas : step.changes.atlases)
            json.set("textures", Json::arrayOf(atlas, [](const Texture* texture) { return texture->name; }));
        return json;
    };
    Json json = Json::Object{{"drawCalls", drawCalls},
                             {"saving", saving},
                             {"changes", Json::arrayOf(steps, describeStep)},
                             {"pictureCouldChange", !risks.empty()},
                             {"risks", Json::arrayOf(risks)}};
    if (difference) json.set("pixelsChanged", difference->pixels).set("largestDifference", difference->largest);
    return json;
}

std::vector<Advice> advise(const LoadedScene& scene) {
    return scene.director.frame().list.draws.empty() ? std::vector<Advice>{} : Adviser(scene).run();
}

void verifyAdvice(const LoadedScene& scene, std::vector<Advice>& advice, Backend& backend) {
    const Image before = backend.paint(scene.director.frame().list);
    for (Advice& piece : advice) {
        Diagnostics discarded;
        piece.difference = compareImages(before, backend.paint(runWith(scene, piece.steps, discarded)->frame().list));
    }
}

std::size_t drawCallsUnder(const LoadedScene& scene, Batching batching) {
    DrawList list;
    batch(scene.director.plan(), *scene.description.engine, batching, list);
    return list.draws.size();
}

}  // namespace quadshot
