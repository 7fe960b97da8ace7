#include "core/analysis/advice.h"

#include <algorithm>
#include <iterator>
#include <numeric>

#include "core/analysis/combination.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

bool needsNoScript(const Proposal& step) {
    return !step.needsScript();
}

bool isSafeToWrite(const Proposal& step) {
    return step.hasEdits() && step.keepsLook();
}

bool hasOnlyRounding(const Advice& advice) {
    return std::ranges::all_of(advice.risks, [](Risk risk) { return risk == Risk::AtlasRounding; });
}

class Adviser {
public:
    Adviser(const LoadedScene& scene, const std::optional<SceneFiles>& files)
        : trials_(scene, files), proposals_(trials_.propose()), hasEditor_(scene.document != nullptr) {}

    std::vector<Advice> run() && {
        addSingles();
        if (hasEditor_) {
            addSafeCombination();
            addCombinations(needsNoScript);
        }
        const auto isAny = [](const Proposal& /*step*/) { return true; };
        if (!hasEditor_ || !std::ranges::all_of(proposals_, needsNoScript)) addCombinations(isAny);
        finish();
        choosePlan();
        return std::move(advice_);
    }

private:
    using Test = bool (*)(const Proposal&);

    void addSingles() {
        for (const Proposal& proposal : proposals_) {
            Advice single = trials_.attempt({proposal});
            const auto isAsGood = [&](const Advice& kept) {
                return kept.steps[0].drawsInLayers() && proposal.drawsInLayers() && kept.saving >= single.saving;
            };
            if (single.saving > 0 && std::ranges::none_of(advice_, isAsGood)) advice_.push_back(std::move(single));
        }
    }

    /// Adds the combination that `fix` would try by itself.
    void addSafeCombination() {
        std::vector<Proposal> pool;
        std::ranges::copy_if(proposals_, std::back_inserter(pool), isSafeToWrite);
        Advice combined = combineEdits(trials_, pool, hasOnlyRounding);
        const auto isAsGood = [&](const Advice& kept) {
            return kept.saving >= combined.saving && hasOnlyRounding(kept) &&
                   std::ranges::all_of(kept.steps, isSafeToWrite);
        };
        if (combined.saving > 0 && std::ranges::none_of(advice_, isAsGood)) advice_.push_back(std::move(combined));
    }

    /// Adds the best pair of the proposals that pass the test, and more steps for as long as that saves more.
    void addCombinations(Test test) {
        std::size_t toBeat = 0;
        for (const Advice& piece : advice_) {
            if (std::ranges::all_of(piece.steps, test)) toBeat = std::max(toBeat, piece.saving);
        }
        // Every pair is tried, as two changes that save nothing alone may save most of all together.
        Advice combined;
        for (std::size_t i = 0; i < proposals_.size(); ++i) {
            if (test(proposals_[i])) extend({&proposals_[i], 1}, i + 1, test, combined);
        }
        for (std::size_t saved = 0; combined.saving > saved;) {
            saved = combined.saving;
            if (saved > toBeat) advice_.push_back(combined);
            extend(std::vector(combined.steps), 0, test, combined);
        }
    }

    /// Tries `base` with one more step, taken from the proposals from `first` on.
    void extend(std::span<const Proposal> base, std::size_t first, Test test, Advice& best) {
        for (const Proposal& next : std::span(proposals_).subspan(first)) {
            const auto excludes = [&](const Proposal& step) {
                const bool bothSort = !step.changes.sortingOrders.empty() && !next.changes.sortingOrders.empty();
                return step.text == next.text ||
                       (step.kind == ProposalKind::Label && next.kind == ProposalKind::Label) || bothSort;
            };
            if (!test(next) || std::ranges::any_of(base, excludes) || !trials_.mayGoOn()) continue;
            std::vector<Proposal> steps(base.begin(), base.end());
            steps.push_back(next);
            Advice tried = trials_.attempt(std::move(steps));
            if (tried.saving > best.saving || (tried.saving == best.saving && tried.risks.size() < best.risks.size()))
                best = std::move(tried);
        }
    }

    void finish() {
        std::vector<Advice> finished;
        for (Advice& piece : advice_) {
            trials_.trim(piece);
            const auto isSame = [&](const Advice& kept) {
                return std::ranges::is_permutation(kept.steps, piece.steps, {}, &Proposal::text, &Proposal::text);
            };
            if (std::ranges::any_of(finished, isSame)) continue;
            trials_.addFix(piece);
            if (piece.saving > 0) finished.push_back(std::move(piece));
        }
        advice_ = std::move(finished);
        std::ranges::stable_sort(advice_, std::greater{}, [&](const Advice& piece) {
            return std::tuple(hasEditor_ && piece.isForEditor(), piece.saving, piece.fix && hasOnlyRounding(piece),
                              piece.fix.has_value());
        });
    }

    void choosePlan() {
        constexpr std::size_t maxPieces = 5;
        std::vector<Proposal> planned;
        std::size_t saving = 0;
        std::size_t pieces = 0;
        for (const std::size_t index : largestSavingFirst(advice_)) {
            Advice& piece = advice_[index];
            std::vector<Proposal> steps = planned;
            steps.insert(steps.end(), piece.steps.begin(), piece.steps.end());
            const auto addsUp = [&] {
                return piece.drawCalls > saving &&
                       std::ranges::find_first_of(planned, piece.steps, {}, &Proposal::text, &Proposal::text) ==
                           planned.end() &&
                       trials_.mayGoOn() && trials_.attempt(steps).saving >= saving + piece.saving;
            };
            if (pieces > 0 && !addsUp()) continue;
            piece.isInPlan = true;
            planned = std::move(steps);
            saving += piece.saving;
            if (++pieces == maxPieces) return;
        }
    }

    Trials trials_;
    std::vector<Proposal> proposals_;
    bool hasEditor_;
    std::vector<Advice> advice_;
};

}  // namespace

bool Advice::isForEditor() const {
    return std::ranges::all_of(steps, needsNoScript);
}

std::vector<std::string> Advice::caveats() const {
    std::vector<std::string> all;
    for (const Proposal& step : steps) {
        for (const std::string& note : {step.scriptNote, step.caveat}) {
            if (!note.empty() && std::ranges::count(all, note) == 0) all.push_back(note);
        }
    }
    return all;
}

std::vector<std::string> Advice::riskTexts() const {
    std::vector<std::string> texts;
    texts.reserve(risks.size());
    for (const Risk risk : risks) texts.emplace_back(describe(risk));
    return texts;
}

std::vector<std::string> Advice::filesToChange() const {
    std::vector<std::string> names;
    if (!fix) return names;
    for (const auto& [path, file] : fix->files->edited()) names.push_back(fix->files->fromWorkingFolder(path).string());
    return names;
}

Json Advice::toJson(const NodePaths& paths) const {
    const auto describeStep = [&](const Proposal& step) {
        Json json = Json::Object{{"kind", nameOf(step.kind)},
                                 {"text", step.text},
                                 {"nodes", Json::arrayOf(step.nodes, [&](NodeId id) { return paths.of(id); })}};
        if (const auto images = imagesPackedBy(step); !images.empty()) json.set("textures", Json::arrayOf(images));
        return json;
    };
    Json json = Json::Object{{"drawCalls", drawCalls},
                             {"saving", saving},
                             {"inPlan", isInPlan},
                             {"changes", Json::arrayOf(steps, describeStep)},
                             {"pictureCouldChange", !risks.empty()},
                             {"risks", Json::arrayOf(riskTexts())},
                             {"caveats", Json::arrayOf(caveats())},
                             {"needsScript", !isForEditor()},
                             {"fixable", fix.has_value()},
                             {"files", Json::arrayOf(filesToChange())}};
    if (difference) json.set("pixelsChanged", difference->pixels).set("largestDifference", difference->largest);
    return json;
}

std::vector<std::string> imagesPackedBy(const Proposal& step) {
    std::vector<std::string> names;
    for (const auto& atlas : step.changes.atlases) {
        for (const Texture* texture : atlas) names.push_back(texture->name);
    }
    return names;
}

std::vector<std::size_t> largestSavingFirst(std::span<const Advice> advice) {
    std::vector<std::size_t> order(advice.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t index) { return advice[index].saving; });
    return order;
}

std::vector<Advice> advise(const LoadedScene& scene, const std::optional<SceneFiles>& files) {
    return scene.director.frame().list.draws.empty() ? std::vector<Advice>{} : Adviser(scene, files).run();
}

void verifyAdvice(const LoadedScene& scene, std::span<Advice> advice, Backend& backend) {
    const Image before = backend.paint(scene.director.frame().list);
    for (Advice& piece : advice) piece.difference = compareFrames(before, paintWith(scene, piece, backend));
}

Image paintWith(const LoadedScene& scene, const Advice& advice, Backend& backend) {
    if (advice.fix) return backend.paint(ReopenedScene(*advice.fix, scene.director.frame().number).list());
    Diagnostics discarded;
    return backend.paint(buildWith(scene, changesOf(advice.steps), discarded)->frame().list);
}

ImageDifference compareFrames(const Image& before, const Image& after) {
    constexpr int allLevels = 255;
    if (before.size() == after.size()) return compareImages(before, after);
    return {.pixels = before.size().area(), .largest = allLevels, .box = PixelBox::of(before.size())};
}

/// A director runs only forwards, so a second one finds it.
int mostExpensiveFrame(const LoadedScene& scene) {
    const FrameNumbers frames = scene.frames();
    if (frames.size() == 1) return frames[0];
    Diagnostics discarded;
    Director scout(scene.description, scene.changes, discarded);
    scout.batching = scene.director.batching;
    scout.takesShortCuts = scene.director.takesShortCuts;
    std::pair<std::size_t, int> mostExpensive{0, frames[0]};
    for (const int number : frames) {
        if (const std::size_t drawCalls = scout.advanceTo(number).list.draws.size(); drawCalls > mostExpensive.first)
            mostExpensive = {drawCalls, number};
    }
    return mostExpensive.second;
}

std::size_t drawCallsUnder(const LoadedScene& scene, Batching batching) {
    DrawList list;
    batch(scene.director.plan(), *scene.description.engine, batching, list);
    return list.draws.size();
}

}  // namespace quadshot
