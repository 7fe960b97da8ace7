#include "core/ui/hidden_subtrees.h"

#include "core/ui/graft.h"

namespace quadshot::ui {

std::vector<std::string> findHiddenSubtrees(const Document& document) {
    // Whether the node, or one that is active below it, is drawable.
    std::vector<bool> draws(document.size());
    const std::vector<NodeId> parentsFirst = subtreeOf(document, Document::top);
    for (auto id = parentsFirst.rbegin(); *id != Document::top; ++id) {
        const Node& node = document[*id];
        if (node.isDrawable()) draws[*id] = true;
        if (draws[*id] && node.active) draws[node.parent] = true;
    }
    std::vector<std::string> paths;
    document.forEachWithPath([&](NodeId id, const std::string& path) {
        if (!document[id].active && draws[id]) paths.push_back(path);
        return true;
    });
    return paths;
}

}  // namespace quadshot::ui
