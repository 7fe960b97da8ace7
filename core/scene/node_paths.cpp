#include "core/scene/node_paths.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot {

std::vector<std::string_view> splitPath(std::string_view path) {
    std::vector<std::string_view> steps;
    while (!path.empty()) {
        std::size_t length = 0;
        while (length < path.size() && path[length] != '/') length += path[length] == '\\' ? 2U : 1U;
        if (length > 0) steps.push_back(path.substr(0, length));
        path.remove_prefix(std::min(length + 1, path.size()));
    }
    return steps;
}

std::string escapePathStep(std::string_view name) {
    std::string step;
    for (const char c : name) {
        if (c == '/' || c == '[' || c == ']' || c == '\\') step += '\\';
        step += c;
    }
    return step;
}

std::vector<std::string> pathSteps(std::span<const std::string_view> names, std::span<const int> copies) {
    struct Tally {
        std::int64_t total = 0;
        std::int64_t next = 0;
    };
    std::unordered_map<std::string_view, Tally> tallies;
    const auto copiesOf = [&](std::size_t i) { return copies.empty() ? 1 : copies[i]; };
    for (std::size_t i = 0; i < names.size(); ++i) tallies[names[i]].total += copiesOf(i);
    std::vector<std::string> steps;
    steps.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string step = escapePathStep(names[i]);
        Tally& tally = tallies[names[i]];
        steps.push_back(tally.total == 1 ? step : fmt::format("{}[{}]", step, tally.next));
        tally.next += copiesOf(i);
    }
    return steps;
}

const std::string& NodePaths::stepTo(NodeId id) const {
    if (!steps_.contains(id)) {
        std::vector<std::string_view> names;
        tree_.forEachChild(tree_[id].parent,
                           [&](NodeId sibling) { names.push_back(tree_[sibling].description->label()); });
        std::vector<std::string> steps = pathSteps(names);
        auto next = steps.begin();
        tree_.forEachChild(tree_[id].parent, [&](NodeId sibling) { steps_[sibling] = std::move(*next++); });
    }
    return steps_.at(id);
}

std::string NodePaths::of(NodeId id) const {
    std::vector<std::string_view> steps;
    for (; tree_[id].parent != noNode; id = tree_[id].parent) steps.emplace_back(stepTo(id));
    if (tree_[id].description->isAttachment) steps.push_back(tree_[id].description->label());
    std::string path;
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) path.append("/").append(*step);
    return path.empty() ? "/" : path;
}

NodeId NodePaths::childAt(NodeId parent, std::string_view step) const {
    const auto [entry, isNew] = children_.try_emplace(parent);
    std::unordered_map<std::string, NodeId>& byStep = entry->second;
    if (isNew) tree_.forEachChild(parent, [&](NodeId child) { byStep[stepTo(child)] = child; });
    auto found = byStep.find(std::string(step));
    // An only child is also the first of its name.
    constexpr std::string_view first = "[0]";
    if (found == byStep.end() && step.ends_with(first))
        found = byStep.find(std::string(step.substr(0, step.size() - first.size())));
    return found != byStep.end() ? found->second : noNode;
}

NodeId NodePaths::find(NodeId root, std::string_view path, std::string& hint) const {
    NodeId at = root;
    for (const std::string_view step : splitPath(path)) {
        const NodeId found = childAt(at, step);
        if (found == noNode) {
            std::vector<std::string_view> others;
            tree_.forEachChild(at, [&](NodeId child) { others.emplace_back(stepTo(child)); });
            hint = fmt::format("{} has no child {}{}", of(at), inQuotes(step), didYouMean(step, others));
            return noNode;
        }
        at = found;
    }
    return at;
}

}  // namespace quadshot
