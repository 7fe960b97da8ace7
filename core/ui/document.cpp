#include "core/ui/document.h"

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include "core/base/limits.h"
#include "core/base/portable_math.h"
#include "core/scene/node_paths.h"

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

bool Node::isDrawable() const {
    if (const auto* own = find<NodeClass>(); own != nullptr && own->draws) return true;
    if (const auto* sprite = std::get_if<Sprite>(renderer())) return sprite->frame.asset != nullptr;
    if (const auto* label = std::get_if<Label>(renderer())) return !label->text.empty();
    if (const auto* skeleton = std::get_if<Skeleton>(renderer())) return skeleton->data.asset != nullptr;
    if (const auto* armature = std::get_if<Armature>(renderer())) return armature->data.asset != nullptr;
    if (const auto* particles = std::get_if<ParticleSystem>(renderer())) return particles->playsOnLoad;
    if (const auto* tiles = std::get_if<TiledLayer>(renderer())) return tiles->map != nullptr;
    if (const auto* graphics = std::get_if<Graphics>(renderer())) return graphics->mesh != nullptr;
    const auto* richText = find<RichText>();
    return richText != nullptr && !richText->label.text.empty();
}

std::uint8_t Node::opacity() const {
    const auto* factor = find<Opacity>();
    // The result is rounded up, as the engine keeps a fraction and only 0 removes the node.
    return factor != nullptr ? static_cast<std::uint8_t>((color.a * factor->value + 254) / 255) : color.a;
}

Transform Node::placement() const {
    Transform placed{.position = position + Vec3(base, 0), .rotation = angles * Vec3(1, 1, -1), .scale = scale};
    if (!skewIsRotational || skew == Vec2(0)) {
        placed.skew = skew;
        return placed;
    }
    const Vec2 radians(toRadians(skew.x), toRadians(skew.y));
    const glm::dmat2 turn(math::cos(radians.y), math::sin(radians.y), math::sin(radians.x), math::cos(radians.x));
    const Affine plain = placed.matrix();
    placed.setAxes(turn * glm::dvec2(plain[0]), turn * glm::dvec2(plain[1]));
    return placed;
}

Affine Node::localMatrix() const {
    return placement().matrix();
}

NodeId Document::addNode(NodeId parent) {
    const auto id = static_cast<NodeId>(nodes_.size());
    if (!limits::creatorNodes.allows(id + 1)) limits::creatorNodes.refuse(id + 1, {file});
    if (parent != noNode) (*this)[parent].children.push_back(id);
    nodes_.emplace_back().parent = parent;
    return id;
}

NodeId Document::spawnNode(NodeId parent, std::string name) {
    const NodeId id = addNode(parent);
    Node& node = (*this)[id];
    const Node& maker = (*this)[parent];
    node.name = std::move(name);
    node.isSpawned = true;
    node.origin.object = maker.origin.object;
    node.usedAt = maker.usedAt;
    node.cameraMask = maker.cameraMask;
    node.vertexBuffer = maker.vertexBuffer;
    return id;
}

bool Document::isSavedPiece(NodeId id) const {
    const Node& node = (*this)[id];
    return (node.name == RichText::textPieceName || node.name == RichText::imagePieceName) && !node.isSpawned &&
           node.parent != noNode && (*this)[node.parent].find<RichText>() != nullptr;
}

bool Document::isActiveInTree(NodeId id) const {
    while (id != top && id != noNode && (*this)[id].active) id = (*this)[id].parent;
    return id == top;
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

Vec2 Document::convertPoint(Vec2 point, NodeId from, NodeId to) const {
    if (from == to) return point;
    return glm::inverse(Mat4(worldMatrix(to))) * Vec4(transformPoint(worldMatrix(from), Vec3(point, 0)), 1);
}

void Document::moveTo(NodeId id, Vec2 point, NodeId space) {
    Node& node = (*this)[id];
    if (node.parent != noNode) node.position = Vec3(convertPoint(point, space, node.parent), node.position.z);
}

std::vector<std::string> Document::stepsToChildren(NodeId id) const {
    std::vector<std::string_view> names;
    names.reserve((*this)[id].children.size());
    for (const NodeId child : (*this)[id].children) names.push_back((*this)[child].label());
    return pathSteps(names);
}

std::string Document::pathOf(NodeId id) const {
    const NodeId parent = (*this)[id].parent;
    if (parent == noNode) return id == top ? "/" : escapePathStep((*this)[id].label());
    const std::vector<NodeId>& siblings = (*this)[parent].children;
    const auto index = static_cast<std::size_t>(std::ranges::find(siblings, id) - siblings.begin());
    return (parent != top ? pathOf(parent) : "") + "/" + stepsToChildren(parent).at(index);
}

void Document::forEachWithPath(const std::function<bool(NodeId, const std::string& path)>& visit) const {
    std::string path;
    const std::function<void(NodeId)> visitChildren = [&](NodeId parent) {
        const std::size_t length = path.size();
        const std::vector<std::string> steps = stepsToChildren(parent);
        for (std::size_t i = 0; i < steps.size(); ++i) {
            path.append("/").append(steps[i]);
            if (visit((*this)[parent].children[i], path)) visitChildren((*this)[parent].children[i]);
            path.resize(length);
        }
    };
    visitChildren(top);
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
