#include "core/ui/document.h"

#include "core/base/limits.h"
#include "core/scene/node_paths.h"
#include "core/scene/transform.h"

namespace quadshot::ui {

const Component* Node::renderer() const {
    const auto draws = []<typename T>(const T& component) {
        return component.enabled &&
               (std::is_base_of_v<Renderable, T> || std::is_same_v<T, Mask> || std::is_same_v<T, Graphics>);
    };
    const auto last = std::find_if(components.rbegin(), components.rend(),
                                   [&](const Component& component) { return std::visit(draws, component); });
    return last != components.rend() ? &*last : nullptr;
}

Affine Node::localMatrix() const {
    return Transform{.position = position, .rotation = angles * Vec3(1, 1, -1), .scale = scale, .skew = skew}.matrix();
}

NodeId Document::addNode(NodeId parent) {
    const auto id = static_cast<NodeId>(nodes_.size());
    if (!limits::creatorNodes.allows(id + 1)) limits::creatorNodes.refuse(id + 1, {file});
    (*this)[parent].children.push_back(id);
    nodes_.emplace_back().parent = parent;
    return id;
}

std::vector<NodeId> Document::activeNodes() const {
    std::vector<NodeId> found;
    for (std::vector<NodeId> waiting{top}; !waiting.empty();) {
        const Node& node = (*this)[found.emplace_back(waiting.back())];
        waiting.pop_back();
        std::copy_if(node.children.rbegin(), node.children.rend(), std::back_inserter(waiting),
                     [&](NodeId child) { return (*this)[child].active; });
    }
    return found;
}

Affine Document::worldMatrix(NodeId id) const {
    const Node& node = (*this)[id];
    return node.parent != noNode ? compose(worldMatrix(node.parent), node.localMatrix()) : node.localMatrix();
}

std::string Document::pathOf(NodeId id) const {
    const NodeId parent = (*this)[id].parent;
    if (parent == noNode) return "/";
    const std::vector<NodeId>& siblings = (*this)[parent].children;
    std::vector<std::string_view> names;
    names.reserve(siblings.size());
    for (const NodeId sibling : siblings) names.emplace_back((*this)[sibling].name);
    const auto index = static_cast<std::size_t>(std::ranges::find(siblings, id) - siblings.begin());
    return (parent != top ? pathOf(parent) : "") + "/" + pathSteps(names).at(index);
}

SourceLocation Document::locationOf(NodeId id, const FilePosition& at) const {
    SourceLocation location = at.file ? at.location() : SourceLocation{file, (*this)[id].usedAt};
    location.nodePath = pathOf(id);
    return location;
}

void Document::report(NodeId id, const Problem& problem, Diagnostics& diagnostics) const {
    if (diagnostics.wants(problem.kind)) diagnostics.warn(problem.kind, locationOf(id, problem.at), problem.message);
}

}  // namespace quadshot::ui
