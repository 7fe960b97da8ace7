#include "core/check/budget_check.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/blank_frame.h"
#include "core/base/text.h"
#include "core/check/baseline_entry.h"
#include "core/check/clip_frames.h"
#include "core/check/cost_describer.h"
#include "core/check/frame_cost.h"
#include "core/check/scene_references.h"

namespace quadshot {
namespace {

constexpr std::size_t maxDetailLines = 8;

/// This is the highest that a statistic has been, and the words for what made it so.
struct Worst {
    double value = -1;
    int frame = 0;
    NodeId node = noNode;
    std::vector<std::string> details{};
};

/// This is a budget, and what it applies to: the whole scene, or each copy of a node.
struct TrackedBudget {
    Budget budget;
    std::vector<NodeId> roots{};
    FrameNumbers frames{};
    /// This says whether it also holds in each frame of the clips that play.
    bool coversClips = false;
    std::map<std::string, Worst> worst{};

    bool names(int frame) const { return std::ranges::binary_search(frames, frame); }
    bool covers(int frame) const { return coversClips || names(frame); }
};

class BudgetCheck {
public:
    BudgetCheck(LoadedScene& scene, const Case& which, const BudgetOptions& options, CaseResult& result)
        : scene_(scene), case_(which), options_(options), result_(result) {
        if (options.baseline != nullptr) peakCost_.emplace(scene, options.baseline->measures());
        budgets_.push_back({scene.settings.budget});
        trackNodeBudgets();
        const FrameNumbers ofClips = framesOfClips(scene);
        for (TrackedBudget& tracked : budgets_) {
            tracked.coversClips = !ofClips.empty() && !tracked.budget.frames && !tracked.budget.caps.empty();
            tracked.frames = scene.settings.framesFor(tracked.budget.frames, which.flags);
            frames_.insert(tracked.frames.begin(), tracked.frames.end());
        }
        lastNamedFrame_ = *frames_.rbegin();
        if (std::ranges::any_of(budgets_, &TrackedBudget::coversClips)) frames_.insert(ofClips.begin(), ofClips.end());
    }

    void run() {
        FrameCounter counter(scene_.director.takesShortCuts);
        for (const int number : frames_) {
            const Frame& frame = scene_.director.advanceTo(number);
            if (needsCounting(frame)) observe(counter.count(frame));
            if (number == lastNamedFrame_) warnIfBlank(scene_);
        }
        for (const TrackedBudget& tracked : budgets_) checkBudget(tracked);
        const bool hasBudget = !result_.measures.empty();
        const bool failsOnAnySkip = hasBudget && !allowsSkipped();
        if (failsOnAnySkip) checkSkipped();
        const Json* entry = baselineEntry();
        if (options_.update) {
            record(entry);
        } else if (entry != nullptr) {
            const bool isWithinBudgets = result_.findings.empty();
            peakCost_->compare(*entry, result_);
            if (!failsOnAnySkip) checkNewlySkipped(*entry);
            failOnUnrecordedReferences(*entry, scene_, result_);
            if (isWithinBudgets && !result_.findings.empty()) result_.accept = options_.accept;
        } else {
            if (!hasBudget) result_.verdict = Verdict::NoBudget;
            if (options_.baseline != nullptr) reportMissingEntry(hasBudget);
        }
        if (!result_.isBad()) result_.cost = {};
    }

private:
    const Json* baselineEntry() const {
        return options_.baseline != nullptr ? options_.baseline->find(case_) : nullptr;
    }

    /// Measuring overdraw is slow, and most budgets need only the frame with the most draw calls.
    bool needsCounting(const Frame& frame) const {
        return std::ranges::any_of(budgets_, [&](const TrackedBudget& tracked) {
            if (tracked.names(frame.number)) return true;
            const auto worst = tracked.worst.find("drawCalls");
            const bool isOnlyDrawCalls =
                tracked.roots.empty() && tracked.budget.caps.size() == 1 && worst != tracked.worst.end();
            return tracked.coversClips &&
                   (!isOnlyDrawCalls || static_cast<double>(frame.list.draws.size()) > worst->second.value);
        });
    }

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
        keepCostIfOver(whole);
        if (!budgets_[0].covers(whole.frame)) return;
        result_.drawCalls = std::max(result_.drawCalls, whole.drawCalls);
        if (peakCost_ && budgets_[0].names(whole.frame)) peakCost_->observe(whole);
    }

    static void observe(TrackedBudget& tracked, const Statistics& counts, NodeId root) {
        for (const auto& [name, cap] : tracked.budget.caps) {
            const double value = counts.value(name).value();
            Worst& worst = tracked.worst[name];
            if (value > worst.value) worst = {value, counts.frame, root};
        }
    }

    /// Describes the excesses while the frame that they peak in is still there.
    void describeExcesses(int frame) {
        std::optional<CostDescriber> describer;
        for (TrackedBudget& tracked : budgets_) {
            for (auto& [name, worst] : tracked.worst) {
                const bool isAboutDraws =
                    name == "drawCalls" || name.starts_with("breaks.") || name.starts_with("texture");
                if (!isAboutDraws || worst.frame != frame || worst.value <= tracked.budget.caps.at(name).max) continue;
                if (!describer) describer.emplace(scene_, options_.explain);
                worst.details = describer->describe(worst.node, maxDetailLines);
            }
        }
    }

    /// Of the frames that are over a limit, this keeps the one with the most draw calls.
    void keepCostIfOver(const Statistics& whole) {
        const auto drawCalls = static_cast<double>(whole.drawCalls);
        if (drawCalls <= result_.cost["drawCalls"].number(-1)) return;
        const Json* entry = options_.update || !budgets_[0].names(whole.frame) ? nullptr : baselineEntry();
        bool isOver = entry != nullptr && drawCalls > (*entry)["drawCalls"].number(drawCalls);
        for (const TrackedBudget& tracked : budgets_) {
            for (const auto& [name, worst] : tracked.worst)
                isOver = isOver || (worst.frame == whole.frame && worst.value > tracked.budget.caps.at(name).max);
        }
        if (isOver) result_.cost = breakDownCost(scene_, whole);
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

    /// With no position, it gives that of the root.
    SourceLocation inScene(std::optional<TextPosition> position = {}) const {
        return {scene_.description.file, position.value_or(scene_.description.root->writtenAt)};
    }

    bool allowsSkipped() const { return scene_.settings.allowSkipped.value_or(false); }

    void failOnSkipped(std::span<const SkippedNode* const> nodes, std::string_view noun, std::string_view remedy) {
        if (nodes.empty()) return;
        std::vector<std::string> lines;
        for (const SkippedNode* node : nodes.first(std::min(nodes.size(), maxDetailLines)))
            lines.push_back(node->path + ": " + node->reason);
        result_.add(Verdict::Failed, {fmt::format("{} would draw in the engine, so the count is too low{}",
                                                  counted(nodes.size(), noun), remedy),
                                      inScene(nodes[0]->writtenAt), lines});
    }

    void checkSkipped() {
        std::vector<const SkippedNode*> nodes;
        nodes.reserve(scene_.skipped.size());
        for (const SkippedNode& node : scene_.skipped) nodes.push_back(&node);
        failOnSkipped(nodes, "skipped node", "; --allow-skipped accepts that");
    }

    void checkNewlySkipped(const Json& entry) {
        std::vector<const SkippedNode*> nodes = peakCost_->newlySkipped(entry);
        // A project that has to allow its Spine nodes still wants to hear of an image that has gone.
        if (allowsSkipped()) std::erase_if(nodes, [](const SkippedNode* node) { return !node->isBrokenAsset(); });
        failOnSkipped(nodes, "newly skipped node", "");
    }

    void reportMissingEntry(bool hasBudget) {
        // A run with no budget at all fails by itself.
        if (hasBudget && options_.baseline->missesWholeSuite()) {
            if (result_.findings.empty()) result_.accept = options_.accept;
            result_.add(Verdict::Failed, {"no scene of this run has an entry in the baseline", inScene()});
        } else {
            scene_.reportsTo.note(Warning::UnmatchedEntry, {scene_.description.file},
                                  "the baseline has no entry for this scene; --update adds one");
        }
    }

    void record(const Json* entry) {
        result_.record = peakCost_->toEntry(case_.identity);
        if (entry == nullptr || toText(*entry) != toText(result_.record))
            result_.verdict = std::max(result_.verdict, Verdict::Updated);
    }

    LoadedScene& scene_;
    const Case& case_;
    const BudgetOptions& options_;
    CaseResult& result_;
    /// The first is the whole scene's, whose frames are also the baseline's.
    std::vector<TrackedBudget> budgets_;
    std::set<int> frames_;
    int lastNamedFrame_ = 0;
    std::optional<PeakCost> peakCost_;
};

}  // namespace

void checkBudgets(LoadedScene& scene, const Case& which, const BudgetOptions& options, CaseResult& result) {
    BudgetCheck(scene, which, options, result).run();
}

}  // namespace quadshot
