#include "core/ui/layout_scope.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace quadshot::ui {
namespace {

template <typename Test>
bool hasAncestorThat(const Document& document, NodeId id, Test test) {
    for (NodeId at = document[id].parent; at != noNode; at = document[at].parent) {
        if (test(at)) return true;
    }
    return false;
}

}  // namespace

LayoutScope::LayoutScope(const Document& document) : document_(document) {
    for (NodeId id = 0; id < document.size(); ++id) {
        const auto* widget = document[id].find<Widget>();
        const bool followsStranger = widget != nullptr && widget->target != noNode &&
                                     !hasAncestorThat(document, id, [&](NodeId at) { return at == widget->target; });
        if (followsStranger || !document[id].held.empty()) alwaysReached_.push_back(id);
    }
}

void LayoutScope::noteChanges(std::span<const NodeId> changed) {
    for (const NodeId id : changed) {
        changed_.insert(id);
        const auto* progressBar = document_[id].find<ProgressBar>();
        if (progressBar != nullptr && progressBar->bar != noNode) changed_.insert(progressBar->bar);
    }
}

NodeId LayoutScope::rootFor(NodeId changed) const {
    NodeId root = changed;
    for (NodeId at = changed; at != noNode; at = document_[at].parent) {
        if (document_[at].find<Layout>() != nullptr) root = at;
    }
    return root;
}

std::vector<NodeId> LayoutScope::takeReached() {
    noteChanges(alwaysReached_);
    std::set<NodeId> roots;
    for (const NodeId id : std::exchange(changed_, {})) roots.insert(rootFor(id));

    std::vector<NodeId> waiting;
    std::copy_if(roots.rbegin(), roots.rend(), std::back_inserter(waiting), [&](NodeId root) {
        return document_.isActiveInTree(root) &&
               !hasAncestorThat(document_, root, [&](NodeId at) { return roots.contains(at); });
    });
    std::vector<NodeId> reached;
    while (!waiting.empty()) {
        const Node& node = document_[reached.emplace_back(waiting.back())];
        waiting.pop_back();
        std::copy_if(node.children.rbegin(), node.children.rend(), std::back_inserter(waiting),
                     [&](NodeId child) { return document_[child].active; });
    }
    return reached;
}

}  // namespace quadshot::ui
