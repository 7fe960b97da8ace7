#include "core/ui/graft.h"

#include <set>
#include <unordered_map>

#include "core/base/overloaded.h"

namespace quadshot::ui {
namespace {

template <typename Change>
void forEachReference(Node& node, Change change) {
    const auto each = [&](auto&... references) { (change(references), ...); };
    const auto eachSocket = [&](Skeletal& own) {
        for (Skeletal::Socket& socket : own.sockets) each(socket.target);
    };
    for (Component& component : node.components) {
        std::visit(Overloaded{[&](Widget& own) { each(own.target); }, [&](Button& own) { each(own.target); },
                              [&](Slider& own) { each(own.handle); }, [&](Scrollbar& own) { each(own.handle); },
                              [&](ScrollView& own) { each(own.content, own.scrollbars[0], own.scrollbars[1]); },
                              [&](PageView& own) { each(own.indicator); }, [&](ProgressBar& own) { each(own.bar); },
                              [&](Toggle& own) { each(own.checkMark); },
                              [&](EditBox& own) { each(own.textLabel, own.placeholderLabel); },
                              [&](Skeleton& own) { eachSocket(own); }, [&](Armature& own) { eachSocket(own); },
                              [&](RenderRoot& own) { each(own.alignedCamera); }, [](auto& /*other*/) {}},
                   component);
    }
}

}  // namespace

std::vector<NodeId> subtreeOf(const Document& document, NodeId root) {
    std::vector<NodeId> found{root};
    for (std::size_t i = 0; i < found.size(); ++i) {
        const std::vector<NodeId>& children = document[found[i]].children;
        found.insert(found.end(), children.begin(), children.end());
    }
    return found;
}

NodeId copySubtree(Document& document, const Document& from, NodeId root) {
    const std::vector<NodeId> originals = subtreeOf(from, root);
    std::unordered_map<NodeId, NodeId> copies;
    for (const NodeId original : originals) copies[original] = document.addNode(noNode);
    const auto redirect = [&](NodeId& reference) {
        if (const auto copy = copies.find(reference); copy != copies.end()) {
            reference = copy->second;
        } else if (&from != &document && reference != Document::top) {
            reference = noNode;
        }
    };
    for (const NodeId original : originals) {
        Node& copy = document[copies[original]] = from[original];
        copy.parent = original == root ? noNode : copies[copy.parent];
        // The copy is still to load.
        copy.pinned.size = copy.pinned.size && !document.engine->ui.sizesSpritesOnLoad;
        std::ranges::for_each(copy.children, redirect);
        forEachReference(copy, redirect);
    }
    return copies[root];
}

void attach(Document& document, std::span<const NodeId> nodes, NodeId parent, std::size_t index) {
    std::vector<NodeId>& children = document[parent].children;
    children.insert(children.begin() + static_cast<std::ptrdiff_t>(std::min(index, children.size())), nodes.begin(),
                    nodes.end());
    for (const NodeId id : nodes) document[id].parent = parent;
}

void detach(Document& document, std::span<const NodeId> nodes) {
    std::set<NodeId> parents;
    for (const NodeId id : nodes) parents.insert(std::exchange(document[id].parent, noNode));
    parents.erase(noNode);
    for (const NodeId parent : parents)
        std::erase_if(document[parent].children, [&](NodeId child) { return document[child].parent == noNode; });
}

void dropDanglingReferences(Document& document) {
    const std::vector<NodeId> nodes = subtreeOf(document, Document::top);
    std::vector<bool> isInTree(document.size());
    for (const NodeId id : nodes) isInTree[id] = true;
    for (const NodeId id : nodes) {
        forEachReference(document[id], [&](NodeId& reference) {
            if (reference != noNode && !isInTree[reference]) reference = noNode;
        });
    }
}

}  // namespace quadshot::ui
