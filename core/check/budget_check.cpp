#include "core/check/budget_check.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/draw_changes.h"
#include "core/base/text.h"
#include "core/check/baseline.h"
#include "core/check/cost_describer.h"

namespace quadshot {
namespace {

constexpr std::size_t maxDetailLines = 8;

/// The highest that a statistic has been, and the words for what made it so.
struct Worst {
    double value = -1;
    int frame = 0;
    NodeId node = noNode;
    std::vector<std::string> details{};
};

/// A budget, and what it applies to: the whole scene, or each copy of a node.
struct TrackedBudget {
    Budget budget;
    std::vector<NodeId> roots{};
    FrameNumbers frames{};
    std::map<std::string, Worst> worst{};

    bool covers(int frame) const { return std::ranges::binary_search(frames, frame); }
};

class BudgetCheck {
public:
    BudgetCheck(LoadedScene& scene, const Case& which, const BudgetOptions& options, CaseResult& result)
        : scene_(scene), options_(options), result_(result) {
        budgets_.push_back({scene.settings.budget});
        trackNodeBudgets();
        for (TrackedBudget& tracked : budgets_) {
            tracked.frames = scene.settings.framesFor(tracked.budget.frames, which.flags);
            frames_.insert(tracked.frames.begin(), tracked.frames.end());
        }
    }

    void run() {
        FrameCounter counter(scene_.director.takesShortCuts);
        for (const int number : frames_) observe(counter.count(scene_.director.advanceTo(number)));
        for (const TrackedBudget& tracked : budgets_) checkBudget(tracked);
        const bool hasBudget = !result_.measures.empty();
        if (hasBudget) checkSkipped(nullptr);
        if (options_.update) {
            record();
        } else if (options_.baseline != nullptr) {
            checkBaseline(!hasBudget || scene_.settings.allowSkipped.value_or(false));
        } else if (!hasBudget) {
            result_.verdict = Verdict::NoBudget;
        }
    }

private:
    void trackNodeBudgets() {
        const NodeTree& tree = scene_.director.stage().tree;
        std::map<const NodeDescription*, std::size_t> indices;
        for (NodeId id = 0; id < tree.size(); ++id) {
            const NodeDescription& node = *tree[id].description;
            if (!node.extras || !node.extras->budget) continue;
            if (indices.try_emplace(&node, budgets_.size()).second) budgets_.push_back({*node.extras->budget});
            budgets_[indices[&node]].roots.push_back(id);
        }
        for (const auto& [path, budget] : scene_.settings.nodeBudgets) {
            const NodeId id = scene_.director.findNode(path, {scene_.description.file});
            Budget left = budget;
            // The scene's own keys win over those of quadshot.json.
            if (const auto own = indices.find(tree[id].description); own != indices.end()) {
                std::erase_if(left.caps,
                              [&](const auto& cap) { return budgets_[own->second].budget.caps.contains(cap.first); });
            }
            budgets_.push_back({left, {id}});
        }
    }

    void observe(const Statistics& whole) {
        std::vector<NodeId> roots;
        for (const TrackedBudget& tracked : budgets_) {
            if (tracked.covers(whole.frame)) roots.insert(roots.end(), tracked.roots.begin(), tracked.roots.end());
        }
        const std::vector<Statistics> parts =
            roots.empty() ? std::vector<Statistics>{}
                          : countSubtrees(scene_.director.frame(), scene_.director.stage().tree, roots);
        auto part = parts.begin();
        for (TrackedBudget& tracked : budgets_) {
            if (!tracked.covers(whole.frame)) continue;
            if (tracked.roots.empty()) observe(tracked, whole, noNode);
            for (const NodeId root : tracked.roots) observe(tracked, *part++, root);
        }
        describeExcesses(whole.frame);
        if (!budgets_[0].covers(whole.frame)) return;
        result_.drawCalls = std::max(result_.drawCalls, whole.drawCalls);
        if (options_.update || options_.baseline != nullptr) observeForBaseline(whole);
    }

    static void observe(TrackedBudget& tracked, const Statistics& counts, NodeId root) {
        for (const auto& [name, cap] : tracked.budget.caps) {
            const double value = counts.value(name).value();
            Worst& worst = tracked.worst[name];
            if (value > worst.value) worst = {value, counts.frame, root};
        }
    }

    /// While the frame that they peak in is still there.
    void describeExcesses(int frame) {
        std::optional<CostDescriber> describer;
        for (TrackedBudget& tracked : budgets_) {
            for (auto& [name, worst] : tracked.worst) {
                const bool isAboutDraws =
                    name == "drawCalls" || name.starts_with("breaks.") || name.starts_with("texture");
                if (!isAboutDraws || worst.frame != frame || worst.value <= tracked.budget.caps.at(name).max) continue;
                if (!describer) describer.emplace(scene_);
                worst.details = describer->describe(worst.node, maxDetailLines);
            }
        }
    }

    void observeForBaseline(const Statistics& whole) {
        for (const std::string_view name : Baseline::statistics) {
            Worst& worst = peaks_[name];
            const double value = whole.value(name).value();
            if (value <= worst.value) continue;
            worst = {value, whole.frame};
            if (name == "drawCalls") mostExpensiveDraws_ = describeDraws(scene_, true);
        }
    }

    static std::string inFrame(const Worst& worst) {
        return worst.frame != 0 ? fmt::format(" in frame {}", worst.frame) : "";
    }

    void checkBudget(const TrackedBudget& tracked) {
        for (const auto& [name, cap] : tracked.budget.caps) {
            const Worst& worst = tracked.worst.at(name);
            const std::string subject = worst.node == noNode ? name : name + " of " + scene_.paths().of(worst.node);
            result_.measures.push_back({subject, worst.value, cap.max, "budget"});
            if (worst.value <= cap.max) continue;
            result_.add(Verdict::Failed, {fmt::format("{} is {}{}, over the budget of {}", subject, worst.value,
                                                      inFrame(worst), cap.max),
                                          cap.writtenAt.file.empty() ? inScene() : cap.writtenAt, worst.details});
        }
    }

    /// With no position, the root's.
    SourceLocation inScene(std::optional<TextPosition> position = {}) const {
        return {scene_.description.file, position.value_or(scene_.description.root->writtenAt)};
    }

    /// With a list of those that are known, only the others count.
    void checkSkipped(const Json* known) {
        std::vector<std::string> lines;
        std::optional<TextPosition> first;
        for (const SkippedNode& node : scene_.skipped) {
            if (known != nullptr && std::ranges::count(known->items(), node.path, &Json::text) > 0) continue;
            lines.push_back(node.path + ": " + node.reason);
            if (!first) first = node.writtenAt;
        }
        if (lines.empty() || scene_.settings.allowSkipped.value_or(false)) return;
        const std::string message = counted(lines.size(), known != nullptr ? "newly skipped node" : "skipped node") +
                                    " would draw in the engine, so the count is too low; --allow-skipped accepts that";
        lines.resize(std::min(lines.size(), maxDetailLines));
        result_.add(Verdict::Failed, {message, inScene(first), lines});
    }

    void checkBaseline(bool checksSkipped) {
        const Json& baseline = *options_.baseline;
        const std::size_t before = result_.findings.size();
        std::vector<std::string> rises;
        for (const std::string_view name : Baseline::statistics) {
            if (!baseline.has(name)) continue;
            const Worst& worst = peaks_[name];
            const double stored = baseline[name].number();
            if (name == "drawCalls" || worst.value > stored)
                result_.measures.push_back({std::string(name), worst.value, stored, "baseline"});
            if (worst.value > stored)
                rises.push_back(fmt::format("{} {} -> {}{}", name, stored, worst.value, inFrame(worst)));
        }
        if (!rises.empty())
            result_.add(Verdict::Failed, {"over the baseline: " + joined(rises, ", "),
                                          inScene(locateDrawChange(baseline["draws"], mostExpensiveDraws_, scene_)),
                                          describeDrawChanges(baseline["draws"], mostExpensiveDraws_, maxDetailLines)});
        if (checksSkipped) checkSkipped(&baseline["skipped"]);
        if (result_.findings.size() > before) result_.accept = options_.accept;
    }

    void record() {
        for (const std::string_view name : Baseline::statistics) result_.record.set(name, peaks_[name].value);
        result_.record.set("skipped", Json::arrayOf(scene_.skipped, [](const SkippedNode& node) { return node.path; }))
            .set("draws", recordDraws(mostExpensiveDraws_));
        if (options_.baseline == nullptr || toText(*options_.baseline) != toText(result_.record))
            result_.verdict = std::max(result_.verdict, Verdict::Updated);
    }

    LoadedScene& scene_;
    const BudgetOptions& options_;
    CaseResult& result_;
    /// The first is the whole scene's, whose frames are also the baseline's.
    std::vector<TrackedBudget> budgets_;
    std::set<int> frames_;
    std::map<std::string_view, Worst> peaks_;
    std::vector<DrawInfo> mostExpensiveDraws_;
};

}  // namespace

void checkBudgets(LoadedScene& scene, const Case& which, const BudgetOptions& options, CaseResult& result) {
    BudgetCheck(scene, which, options, result).run();
}

}  // namespace quadshot
