#include "core/scene/scene_description.h"

#include <algorithm>
#include <utility>

#include "core/base/limits.h"
#include "core/scene/action.h"
#include "core/scene/timeline.h"

namespace quadshot {

NodeDescription& SceneDescription::addNode(TextPosition writtenAt) {
    if (!limits::nodes.allows(static_cast<double>(nodes.size() + 1)))
        limits::nodes.check(nodes.size() + 1, {file, writtenAt});
    NodeDescription& node = *nodes.emplace_back(std::make_unique<NodeDescription>());
    node.writtenAt = writtenAt;
    return node;
}

void SceneDescription::freezeAt(int frame) {
    if (!timeline) return;
    std::map<NodeDescription*, NodeChange> last;
    const std::unique_ptr<Timeline::Sampler> sampler = timeline->start();
    for (int at = 0; at < frame && !sampler->hasStopped(); ++at) {
        for (const NodeChange& change : sampler->step()) last[change.node] = change;
    }
    for (const auto& [node, change] : last) {
        node->transform = change.transform;
        node->color = change.color;
        node->visible = change.visible;
        node->localZ = change.localZ;
        if (change.look) node->takePropsOf(*change.look);
    }
}

void SceneDescription::countInstances(std::span<NodeDescription* const> parentsFirst) {
    root->instances = 1;
    for (const auto& [frame, top] : switches) top->instances = 1;
    if (notification != nullptr) notification->instances = 1;

    double total = 0;
    double actionSteps = 0;
    for (NodeDescription* node : parentsFirst) {
        const auto check = [&](const Limit& limit, double amount) {
            if (!limit.allows(amount)) limit.refuse(amount, {file, node->writtenAt});
        };
        total += node->instances;
        check(limits::nodes, total);
        check(limits::treeDepth, node->depth);
        if (node->extras) {
            actionSteps += node->instances * static_cast<double>(node->extras->components.size());
            for (const auto& action : node->extras->actions) actionSteps += node->instances * action->steps;
            check(limits::actionSteps, actionSteps);
        }
        for (NodeDescription* child : node->children) {
            child->instances += node->instances * child->repeat.count;
            child->depth = std::max(child->depth, node->depth + 1);
        }
    }
    nodeCount = static_cast<std::size_t>(total);
}

}  // namespace quadshot
