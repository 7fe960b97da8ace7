#include "core/check/drawn_there.h"

#include <algorithm>
#include <functional>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include "core/analysis/footprint.h"
#include "core/base/text.h"
#include "core/draw/reach.h"
#include "core/image/change_clusters.h"

namespace quadshot {
namespace {

/// The first is the share of their union that a node and a cluster have in common.
using NodeFit = std::pair<double, NodeId>;

std::vector<std::vector<NodeFit>> fitsOfNodes(std::span<const PixelBox> clusters, const LoadedScene& scene) {
    const DrawList& list = scene.director.frame().list;
    const auto areaOf = [](const PixelBox& part) { return static_cast<double>(part.width()) * part.height(); };
    std::vector<std::vector<NodeFit>> fits(clusters.size());
    forEachFootprint(list, [&](const Draw& draw, const Footprint& footprint) {
        const View& view = list.views[draw.state.view];
        for (const Command* command : view.target == nullptr ? list.commandsOf(draw) : Commands{}) {
            const PixelBox reach = pixelsReached(*command, view).intersect(footprint.box()).flipped(list.size.height);
            for (std::size_t i = 0; i < clusters.size(); ++i) {
                if (reach.overlaps(clusters[i]))
                    fits[i].emplace_back(areaOf(reach.intersect(clusters[i])) / areaOf(reach.unite(clusters[i])),
                                         command->node);
            }
        }
    });
    constexpr std::size_t maxNodes = 1000;
    for (std::vector<NodeFit>& nodes : fits) {
        std::ranges::sort(nodes, std::greater{});
        std::set<NodeId> seen;
        std::vector<NodeFit> best;
        for (const NodeFit& fit : nodes) {
            if (best.size() < maxNodes && seen.insert(fit.second).second) best.push_back(fit);
        }
        nodes = std::move(best);
    }
    return fits;
}

}  // namespace

NodesByCluster findDrawnThere(const Image& difference, const LoadedScene& scene) {
    NodesByCluster clusters;
    for (const std::vector<NodeFit>& fits : fitsOfNodes(findChangeClusters(difference, Pictures::maxClusters), scene)) {
        std::vector<NodeId>& nodes = clusters.emplace_back();
        for (const auto& [fit, node] : fits) nodes.push_back(node);
    }
    return clusters;
}

std::vector<std::vector<std::string>> nameDrawnThere(const NodesByCluster& clusters, const LoadedScene& scene) {
    std::vector<std::vector<std::string>> names;
    for (const std::vector<NodeId>& nodes : clusters) {
        std::vector<std::string>& paths = names.emplace_back();
        for (const NodeId node : nodes) paths.push_back(shortened(scene.paths().of(node)));
    }
    return names;
}

std::vector<std::vector<std::string>> nameDrawnThere(const Image& difference, const LoadedScene& before,
                                                     const LoadedScene& now) {
    const std::vector<PixelBox> clusters = findChangeClusters(difference, Pictures::maxClusters);
    const std::vector<std::vector<NodeFit>> fitsBefore = fitsOfNodes(clusters, before);
    const std::vector<std::vector<NodeFit>> fitsNow = fitsOfNodes(clusters, now);
    std::vector<std::vector<std::string>> names(clusters.size());
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        std::vector<std::pair<double, std::string>> ranked;
        std::set<std::string> pathsNow;
        for (const auto& [fit, node] : fitsNow[i])
            ranked.emplace_back(fit, *pathsNow.insert(shortened(now.paths().of(node))).first);
        for (const auto& [fit, node] : fitsBefore[i]) {
            const std::string path = shortened(before.paths().of(node));
            if (!pathsNow.contains(path)) ranked.emplace_back(fit, path + " (before)");
        }
        std::ranges::stable_sort(ranked, std::greater{}, &std::pair<double, std::string>::first);
        for (auto& [fit, path] : ranked) names[i].push_back(std::move(path));
    }
    return names;
}

void addDrawnThere(const std::vector<std::vector<std::string>>& clusters, Finding& finding) {
    std::size_t longest = 0;
    for (const std::vector<std::string>& nodes : clusters) longest = std::max(longest, nodes.size());
    std::vector<std::string> paths;
    std::set<std::string_view> seen;
    for (std::size_t rank = 0; rank < longest; ++rank) {
        for (const std::vector<std::string>& nodes : clusters) {
            if (rank < nodes.size() && seen.insert(nodes[rank]).second) paths.push_back(nodes[rank]);
        }
    }
    constexpr std::size_t maxNamed = 5;
    finding.details.push_back(paths.empty() ? "nothing is drawn there now"
                                            : foldIntoLine("drawn there: ", maxNamed, paths, finding.folded));
}

}  // namespace quadshot
