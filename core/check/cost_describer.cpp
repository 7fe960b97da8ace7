#include "core/check/cost_describer.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

namespace quadshot {

CostDescriber::CostDescriber(const LoadedScene& scene, std::string explainCommand)
    : scene_(scene), explainCommand_(std::move(explainCommand)), draws_(describeDraws(scene, NodesNamed::First)) {
    const DrawList& list = scene.director.frame().list;
    for (std::size_t i = 0; i < list.draws.size(); ++i) {
        for (const Command* command : list.commandsOf(list.draws[i])) drawsByNode_.emplace_back(command->node, i);
    }
    std::ranges::sort(drawsByNode_);
    constexpr std::size_t maxNesting = 16;
    workLeft_ = maxNesting * drawsByNode_.size();
}

std::string CostDescriber::pointerToExplain() const {
    return "for the rest, and for advice: " + explainCommand_;
}

std::vector<std::string> CostDescriber::describe(NodeId root, std::size_t maxLines) {
    const auto firstAt = [&](NodeId node) {
        return std::ranges::lower_bound(drawsByNode_, std::pair<NodeId, std::size_t>(node, 0));
    };
    std::span commands(drawsByNode_);
    if (root != noNode) commands = {firstAt(root), firstAt(scene_.director.stage().tree[root].subtreeEnd)};
    if (commands.size() > workLeft_) return {pointerToExplain()};
    workLeft_ -= commands.size();

    std::set<std::size_t> indices;
    for (const auto& [node, index] : commands) indices.insert(index);
    std::vector<DrawInfo> own;
    own.reserve(indices.size());
    for (const std::size_t index : indices) own.push_back(draws_[index]);
    std::vector<DrawRun> runs = foldRepeats(own);
    std::ranges::stable_sort(runs, std::greater{}, &DrawRun::times);
    std::vector<std::string> lines;
    for (const DrawRun& run : runs) {
        for (const DrawInfo& draw : std::span(own).subspan(run.first, run.period))
            lines.push_back(draw.why() + (run.times > 1 ? fmt::format(" (x{})", run.times) : ""));
    }
    if (lines.size() > maxLines) {
        lines.resize(maxLines);
        lines.push_back(pointerToExplain());
    }
    return lines;
}

}  // namespace quadshot
