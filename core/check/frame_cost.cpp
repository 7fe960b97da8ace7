#include "core/check/frame_cost.h"

#include <algorithm>
#include <vector>

#include "core/base/text.h"
#include "core/ui/document.h"

namespace quadshot {

Json summarizeCost(const LoadedScene& scene, const Statistics& statistics) {
    constexpr std::size_t maxSubtrees = 100;
    const auto describeSubtree = [](const SubtreeCost& subtree) {
        return Json::Object{{"path", shortened(subtree.path)},
                            {"drawCalls", subtree.cost.drawCalls},
                            {"vertices", subtree.cost.vertices},
                            {"alike", subtree.alike}};
    };
    const Size size = scene.description.size;
    Json cost = statistics.toJson();
    if (scene.document && scene.document->recording) cost.set("isRecording", true);
    return cost.set("size", Json::Array{size.width, size.height})
        .set("skipped", scene.skipped.size())
        .set("subtrees", Json::arrayOf(mostExpensiveSubtrees(scene, maxSubtrees), describeSubtree));
}

Json breakDownCost(const LoadedScene& scene, const Statistics& statistics) {
    constexpr std::size_t maxDraws = 10'000;
    std::vector<DrawInfo> draws = describeDraws(scene, NodesNamed::First);
    draws.resize(std::min(draws.size(), maxDraws));
    const auto describeDraw = [](const DrawInfo& draw) {
        return Json::Object{{"node", shortened(draw.nodes.front())},
                            {"vertices", draw.vertices},
                            {"why", draw.details.empty() ? "first draw" : shortened(joined(draw.details, ", "))}};
    };
    return summarizeCost(scene, statistics)
        .set("draws", Json::arrayOf(draws, describeDraw))
        .set("repeats", describeRepeats(draws));
}

Json describeRepeats(std::span<const DrawInfo> draws) {
    std::vector<DrawRun> runs = foldRepeats(draws);
    std::erase_if(runs, [](const DrawRun& run) { return run.times == 1; });
    return Json::arrayOf(runs, [](const DrawRun& run) {
        return Json::Object{{"first", run.first}, {"period", run.period}, {"times", run.times}};
    });
}

}  // namespace quadshot
