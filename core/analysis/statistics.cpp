#include "core/analysis/statistics.h"

#include <algorithm>
#include <set>

namespace quadshot {
namespace {

std::array<double, statisticNames.size()> valuesOf(const Statistics& s) {
    const auto real = [](std::size_t count) { return static_cast<double>(count); };
    return {real(s.drawCalls), real(s.vertices), real(s.commands),     real(s.nodes),
            real(s.culled),    real(s.textures), real(s.textureBytes), s.overdraw};
}

double overdrawOf(double area, Size frame) {
    return std::round(area / static_cast<double>(frame.area()) * 1000) / 1000;
}

/// This holds statistics while they are being counted.
struct Tally {
    Statistics counts;
    std::set<const Texture*> textures;
    const Draw* lastDraw = nullptr;
    double area = 0;

    void addDraw(const Draw& draw) {
        if (std::exchange(lastDraw, &draw) == &draw) return;
        ++counts.drawCalls;
        draw.reasons.forEach([&](Reason reason) { ++counts.breaks[static_cast<std::size_t>(reason)]; });
        draw.material->forEachTexture([&](const Texture& texture) { addTexture(texture); });
    }

    void addTexture(const Texture& texture) {
        if (!textures.insert(&texture).second) return;
        ++counts.textures;
        counts.textureBytes += texture.bytes();
    }
};

Statistics countStructure(const Frame& frame) {
    Tally tally;
    for (const Draw& draw : frame.list.draws) {
        tally.addDraw(draw);
        tally.counts.vertices += draw.vertices;
    }
    for (const View& view : frame.list.views) {
        if (view.hasCameraTarget()) tally.addTexture(*view.target);
    }
    tally.counts.commands = frame.list.commands.size();
    tally.counts.nodes = frame.nodes;
    tally.counts.culled = frame.culled.size();
    return tally.counts;
}

}  // namespace

std::optional<double> Statistics::value(std::string_view name) const {
    if (constexpr std::string_view prefix = "breaks."; name.starts_with(prefix)) {
        const auto reason = std::ranges::find(reasonNames, name.substr(prefix.size()));
        if (reason != reasonNames.end())
            return static_cast<double>(breaks[static_cast<std::size_t>(reason - reasonNames.begin())]);
    }
    const auto found = std::ranges::find(statisticNames, name);
    if (found == statisticNames.end()) return std::nullopt;
    return valuesOf(*this)[static_cast<std::size_t>(found - statisticNames.begin())];
}

Json Statistics::toJson() const {
    Json json = Json::Object{{"frame", frame}};
    const auto values = valuesOf(*this);
    for (std::size_t i = 0; i < values.size(); ++i) json.set(statisticNames[i], values[i]);
    Json reasons = Json::Object{};
    for (std::size_t i = 0; i < breaks.size(); ++i) {
        if (breaks[i] > 0) reasons.set(reasonNames[i], breaks[i]);
    }
    json.set("breaks", std::move(reasons));
    return json;
}

Statistics FrameCounter::count(const Frame& frame) {
    const DrawList& list = frame.list;
    const bool isRebuilt = !takesShortCuts_ || lastVisit_ == 0 || list.builtAt != lastBuilt_;
    if (isRebuilt) last_ = countStructure(frame);
    areas_.resize(list.commands.size());
    boxes_.resize(list.draws.size());
    double area = 0;
    forEachFootprint(list, [&](const Draw& draw, const Footprint& footprint) {
        PixelBox& box = boxes_[static_cast<std::size_t>(&draw - list.draws.data())];
        const bool areasHold = std::exchange(box, footprint.box()) == footprint.box() && !isRebuilt;
        double sum = 0;
        for (std::size_t i = draw.first; i < draw.first + draw.count; ++i) {
            if (!areasHold || list.commands[i]->changedAt > lastVisit_) areas_[i] = footprint.area(*list.commands[i]);
            sum += areas_[i];
        }
        area += sum;
    });
    lastVisit_ = list.visit;
    lastBuilt_ = list.builtAt;
    last_.frame = frame.number;
    last_.overdraw = overdrawOf(area, list.size);
    return last_;
}

std::vector<Statistics> countSubtrees(const Frame& frame, const NodeTree& tree, std::span<const NodeId> roots) {
    // For each node, this has the nearest of the roots at or above it, so that a command reaches all its tallies in a
    // few steps.
    std::vector<NodeId> nearest(tree.size(), noNode);
    std::unordered_map<NodeId, Tally> tallies;
    for (const NodeId root : roots) nearest[root] = root;
    const auto above = [&](NodeId id) { return tree[id].parent == noNode ? noNode : nearest[tree[id].parent]; };
    for (NodeId id = 0; id < tree.size(); ++id) {
        if (nearest[id] == noNode) nearest[id] = above(id);
    }
    const auto forEachTally = [&](NodeId node, const auto& callback) {
        for (NodeId root = nearest[node]; root != noNode; root = above(root)) callback(tallies[root]);
    };

    for (const Draw& draw : frame.list.draws) {
        for (const Command* command : frame.list.commandsOf(draw)) {
            forEachTally(command->node, [&](Tally& tally) {
                tally.addDraw(draw);
                tally.counts.vertices += command->engineIndexCount;
                ++tally.counts.commands;
            });
        }
    }
    forEachFootprint(frame.list, [&](const Draw& draw, const Footprint& footprint) {
        for (const Command* command : frame.list.commandsOf(draw)) {
            const double area = nearest[command->node] != noNode ? footprint.area(*command) : 0;
            forEachTally(command->node, [&](Tally& tally) { tally.area += area; });
        }
    });
    for (const NodeId node : frame.culled) forEachTally(node, [](Tally& tally) { ++tally.counts.culled; });

    std::vector<Statistics> results;
    for (const NodeId root : roots) {
        Statistics& counts = results.emplace_back(tallies[root].counts);
        counts.frame = frame.number;
        counts.nodes = tree[root].running ? tree.countLive(root) : 0;
        counts.overdraw = overdrawOf(tallies[root].area, frame.list.size);
    }
    return results;
}

Json describeScene(const LoadedScene& scene) {
    const SceneDescription& description = scene.description;
    const auto describeSkipped = [](const SkippedNode& node) {
        return Json::Object{{"path", node.path}, {"reason", node.reason}};
    };
    Json json = Json::Object{{"version", 1},
                             {"scene", description.file},
                             {"engine", description.engine->name},
                             {"size", Json::Array{description.size.width, description.size.height}},
                             {"skipped", Json::arrayOf(scene.skipped, describeSkipped)}};
    if (!description.platform.empty()) json.set("platform", description.platform);
    return json;
}

}  // namespace quadshot
