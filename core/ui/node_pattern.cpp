#include "core/ui/node_pattern.h"

#include <unordered_set>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/scene/node_paths.h"

namespace quadshot::ui {

NodePattern::NodePattern(std::string_view path) {
    for (std::string_view written : splitPath(path)) {
        if (written == ".") continue;
        Step& step = steps_.emplace_back(Step{.written = std::string(written)});
        if (written == "*") step.kind = Step::Kind::AnyName;
        if (written == "**") step.kind = Step::Kind::AnyDepth;
        for (std::size_t i = 0; i < written.size(); ++i) {
            if (written[i] == '[' && written.ends_with(']'))
                step.index = parseInteger(written.substr(i + 1, written.size() - i - 2));
            if (step.index) break;
            if (written[i] == '\\' && i + 1 < written.size()) ++i;
            step.name += written[i];
        }
    }
}

std::string NodePattern::literal(std::string_view path) {
    std::string pattern;
    for (const std::string_view step : splitPath(path))
        pattern.append(step == "*" || step == "**" || step == "." ? "/\\" : "/").append(step);
    return pattern;
}

std::vector<NodeId> NodePattern::follow(const Document& document, const std::vector<NodeId>& from, const Step& step,
                                        double& visited) {
    std::vector<NodeId> found;
    if (step.kind == Step::Kind::AnyDepth) {
        std::unordered_set<NodeId> seen;
        for (std::vector<NodeId> waiting(from.rbegin(), from.rend()); !waiting.empty();) {
            const NodeId id = waiting.back();
            waiting.pop_back();
            ++visited;
            if (!seen.insert(id).second) continue;
            found.push_back(id);
            waiting.insert(waiting.end(), document[id].children.rbegin(), document[id].children.rend());
        }
        return found;
    }
    for (const NodeId parent : from) {
        int sameName = 0;
        visited += static_cast<double>(document[parent].children.size());
        for (const NodeId child : document[parent].children) {
            if (step.kind == Step::Kind::Name && document[child].label() != step.name) continue;
            if (step.index.value_or(sameName) == sameName) found.push_back(child);
            ++sameName;
        }
    }
    return found;
}

std::vector<NodeId> NodePattern::find(const Document& document, NodeId root, double& visited) const {
    std::vector<NodeId> found{root};
    for (const Step& step : steps_) found = follow(document, found, step, visited);
    return found;
}

std::string NodePattern::respelled(const Document& document, NodeId root) const {
    double visited = 0;
    std::vector<NodeId> at{root};
    std::string path;
    for (Step step : steps_) {
        if (follow(document, at, step, visited).empty()) {
            std::vector<std::string_view> names;
            for (const NodeId child : follow(document, at, {Step::Kind::AnyName}, visited))
                names.push_back(document[child].label());
            const bool onlyIndexIsWrong = std::ranges::count(names, step.name) > 0;
            if (!onlyIndexIsWrong) step.name = nearestTo(step.name, names);
            if (step.name.empty() || onlyIndexIsWrong) return "";
            step.written = escapePathStep(step.name) + (step.index ? fmt::format("[{}]", *step.index) : "");
        }
        at = follow(document, at, step, visited);
        path += (path.empty() && root != Document::top ? "" : "/") + step.written;
    }
    return at.empty() ? "" : path;
}

std::string NodePattern::foundElsewhere(const Document& document, NodeId root) const {
    double visited = 0;
    const std::vector<NodeId> all = follow(document, {root}, {Step::Kind::AnyDepth}, visited);
    const auto isNamedBy = [&](NodeId id, const Step& step) {
        return lowerCase(document[id].label()) == lowerCase(step.name);
    };
    NodeId best = noNode;
    int mostShared = -1;
    for (const NodeId id : all) {
        if (id == root || !isNamedBy(id, steps_.back())) continue;
        int shared = 0;
        for (NodeId at = id; at != root; at = document[at].parent)
            shared += std::ranges::any_of(steps_, [&](const Step& step) { return isNamedBy(at, step); }) ? 1 : 0;
        if (shared > mostShared) best = id;
        mostShared = std::max(mostShared, shared);
    }
    if (best == noNode) return "";
    return document.pathOf(best).substr(root == Document::top ? 0 : document.pathOf(root).size() + 1);
}

std::string NodePattern::explainMiss(const Document& document, NodeId root) const {
    double visited = 0;
    std::vector<NodeId> at{root};
    auto step = steps_.begin();
    for (; step != steps_.end() && !follow(document, at, *step, visited).empty(); ++step)
        at = follow(document, at, *step, visited);
    if (step == steps_.end()) return "";

    const std::string parent =
        at.size() == 1 ? inQuotes(document.pathOf(at[0])) + " has no child " : "none has a child ";
    const std::size_t sameName = follow(document, at, {.name = step->name}, visited).size();
    if (sameName > 0)
        return fmt::format("{}{}; there are {} of that name, counted from 0", parent, inQuotes(step->written),
                           sameName);
    std::string meant = respelled(document, root);
    if (meant.empty()) meant = foundElsewhere(document, root);
    if (!meant.empty()) return parent + inQuotes(step->written) + "; did you mean " + inQuotes(meant) + "?";
    std::vector<std::string> others = document.stepsToChildren(at[0]);
    return parent + inQuotes(step->written) +
           (others.empty() || at.size() > 1 ? "" : "; it has " + shortened(joined(others, ", ")));
}

}  // namespace quadshot::ui
