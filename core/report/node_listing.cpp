#include "core/report/node_listing.h"

#include <cmath>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/scene/nodes/label/label.h"
#include "core/ui/document.h"

namespace quadshot {
namespace {

/// Rounds to two decimals, as the editor shows it, and never gives -0.
double rounded(float value) {
    return std::isfinite(value) ? std::round(value * 100.0) / 100 + 0.0 : 0;
}

constexpr std::string_view drawsNothingItself = "draws nothing itself";

const ui::AssetName* imageNameOf(const ui::Component& component) {
    if (const auto* sprite = std::get_if<ui::Sprite>(&component)) return sprite->frame.name.get();
    if (const auto* label = std::get_if<ui::Label>(&component)) return label->font.name.get();
    if (const auto* mask = std::get_if<ui::Mask>(&component)) return mask->frame.name.get();
    if (const auto* particles = std::get_if<ui::ParticleSystem>(&component)) return particles->frame.name.get();
    if (const auto* skeleton = std::get_if<ui::Skeleton>(&component)) return skeleton->data.name.get();
    if (const auto* armature = std::get_if<ui::Armature>(&component)) return armature->data.name.get();
    return nullptr;
}

std::string_view whyNodeIsBlank(const ui::Node& node) {
    // The pieces of a RichText draw its text.
    if (node.isDrawable()) return node.find<ui::RichText>() != nullptr ? drawsNothingItself : "";
    if (std::get_if<ui::Sprite>(node.renderer()) != nullptr) return "its Sprite has no image";
    if (std::get_if<ui::Label>(node.renderer()) != nullptr) return "its text is empty";
    for (const ui::Component& component : node.components) {
        if (ui::baseOf(component).enabled) continue;
        if (std::holds_alternative<ui::Sprite>(component)) return "its Sprite is disabled";
        if (std::holds_alternative<ui::Label>(component)) return "its Label is disabled";
    }
    return drawsNothingItself;
}

void addContents(const NodeDescription& description, ListedNode& out) {
    if (description.props() == nullptr) {
        out.whyBlank = drawsNothingItself;
        return;
    }
    if (const auto* label = description.as<LabelProps>()) out.text = label->text;
    if (const auto* label = description.as<CreatorLabelProps>()) out.text = label->text;
    if (out.text == "") out.whyBlank = "its text is empty";
    if (const auto* sprite = description.as<SpriteProps>(); sprite != nullptr && sprite->frame.texture != nullptr)
        out.images.push_back(sprite->frame.texture->name);
}

std::vector<ListedNode> listDocument(const ui::Document& document, std::size_t maxNodes) {
    std::vector<ListedNode> listed;
    std::vector<Affine> worlds(document.size(), document[ui::Document::top].localMatrix());
    std::vector<bool> isActive(document.size(), true);
    document.forEachWithPath([&](NodeId id, const std::string& path) {
        const ui::Node& node = document[id];
        if (node.isSpawned || listed.size() == maxNodes) return false;
        worlds[id] = compose(worlds[node.parent], node.localMatrix());
        isActive[id] = isActive[node.parent] && node.active;
        ListedNode& out = listed.emplace_back(ListedNode{path,
                                                         {},
                                                         node.position,
                                                         node.size,
                                                         boundsOf(worlds[id], node.corner(), node.size),
                                                         node.active,
                                                         isActive[id]});
        out.opacity = node.opacity();
        out.whyBlank = whyNodeIsBlank(node);
        for (const ui::Component& component : node.components) {
            const bool isEnabled = std::visit([](const ui::ComponentBase& base) { return base.enabled; }, component);
            if (node.find<ui::NodeClass>() == nullptr || std::holds_alternative<ui::NodeClass>(component))
                out.components.push_back(nameOf(component) + (isEnabled ? "" : " (off)"));
            if (const auto* label = std::get_if<ui::Label>(&component)) out.text = label->text;
            if (const auto* richText = std::get_if<ui::RichText>(&component)) out.text = richText->label.text;
            if (const auto* editBox = std::get_if<ui::EditBox>(&component)) out.text = editBox->text;
            if (const ui::AssetName* image = imageNameOf(component)) out.images.push_back(image->shown);
        }
        return true;
    });
    return listed;
}

std::vector<ListedNode> listTree(const LoadedScene& scene, std::size_t maxNodes) {
    const NodeTree& tree = scene.director.stage().tree;
    std::vector<ListedNode> listed;
    std::vector<Affine> worlds(tree.size(), tree[0].transform.matrix());
    std::vector<bool> isActive(tree.size(), tree[0].visible);
    for (NodeId id = 1; id < tree[0].subtreeEnd && listed.size() < maxNodes; ++id) {
        const Node& node = tree[id];
        const Transform& transform = node.transform;
        worlds[id] = compose(worlds[node.parent], transform.matrix());
        isActive[id] = isActive[node.parent] && node.visible;
        listed.push_back({scene.paths().of(id),
                          {std::string(node.description->traits().type)},
                          transform.position,
                          transform.contentSize,
                          boundsOf(worlds[id], {}, transform.contentSize),
                          node.visible,
                          isActive[id]});
        listed.back().opacity = node.color.a;
        addContents(*node.description, listed.back());
    }
    return listed;
}

}  // namespace

std::vector<ListedNode> listNodes(const LoadedScene& scene, std::size_t maxNodes) {
    return scene.document ? listDocument(*scene.document, maxNodes) : listTree(scene, maxNodes);
}

std::string writeListing(std::span<const ListedNode> nodes) {
    constexpr std::size_t widestColumn = 60;
    std::size_t width = 0;
    for (const ListedNode& node : nodes) width = std::max(width, std::min(node.path.size(), widestColumn));
    std::string text;
    for (const ListedNode& node : nodes) {
        const std::string box = fmt::format("{} x {} at {}, {}", rounded(node.size.x), rounded(node.size.y),
                                            rounded(node.position.x), rounded(node.position.y));
        std::string line = fmt::format("{:{}}  {:8}  {:26}  {}", printable(node.path), width,
                                       node.activeInTree ? "active"
                                       : node.active     ? "hidden"
                                                         : "inactive",
                                       box, printable(joined(node.components, ", ")));
        if (node.text) line += " " + printable(inQuotes(*node.text));
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

Json listingToJson(const LoadedScene& scene, std::span<const ListedNode> nodes) {
    const auto describe = [](const ListedNode& node) {
        const auto numbers = [](std::initializer_list<float> values) { return Json::arrayOf(values, rounded); };
        Json json = Json::Object{{"path", node.path},
                                 {"active", node.active},
                                 {"activeInTree", node.activeInTree},
                                 {"components", Json::arrayOf(node.components)},
                                 {"position", numbers({node.position.x, node.position.y})},
                                 {"contentSize", numbers({node.size.x, node.size.y})},
                                 {"box", numbers({node.box.x, node.box.y, node.box.width, node.box.height})}};
        if (node.text) json.set("text", *node.text);
        return json;
    };
    const Size size = scene.description.size;
    return Json::Object{{"version", 1},
                        {"scene", scene.description.file},
                        {"size", Json::Array{size.width, size.height}},
                        {"nodes", Json::arrayOf(nodes, describe)}};
}

}  // namespace quadshot
