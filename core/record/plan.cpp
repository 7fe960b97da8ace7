#include "core/record/plan.h"

#include "core/ui/graft.h"
#include "core/ui/node_pattern.h"
#include "core/ui/setters.h"

namespace quadshot::record {

ui::Document& Planner::addBase() {
    return bases_.emplace_back("", *live_.document().engine);
}

PlannedNode Planner::plan() {
    // The first base stands for every node that a script makes.
    ui::Node& blank = addBase()[ui::Document::top];
    blank.hasBox = !live_.document().engine->ui.needsRenderRoot;
    PlannedNode top{.live = ui::Document::top, .base = {&project_.savedScene(), ui::Document::top}};
    fill(top);
    return top;
}

PlannedNode Planner::bring(NodeId live) {
    const Json& facts = live_.factsOf(live);
    SavedNode origin = origins_.of(facts);
    if (const ui::Document* prefab = origin.document == nullptr ? project_.saved(facts["prefab"].text()) : nullptr;
        prefab != nullptr && prefab->isPrefab && !(*prefab)[ui::Document::top].children.empty())
        origin = {prefab, (*prefab)[ui::Document::top].children[0]};
    if (origin.document == nullptr || origin.id == ui::Document::top)
        return {.live = live, .kind = PlannedNode::Kind::Made, .base = {&bases_.front(), ui::Document::top}};
    const bool isWhole = origin.document->isPrefab && origin->parent == ui::Document::top;
    const ui::NodeIndex& index =
        indexes_.try_emplace(origin.document, *origin.document, ui::Document::top).first->second;
    const bool hasOwnId = !isWhole && index.withFileId(origin->identity.fileId).size() == 1;
    return {.live = live,
            .kind = PlannedNode::Kind::Added,
            .base = origin,
            .file = project_.nameOfFile(origin.document->file),
            .part = isWhole ? "" : ui::NodePattern::literal(origin.document->pathOf(origin.id)),
            .partId = hasOwnId ? origin->identity.fileId : ""};
}

std::vector<NodeId> Planner::matchChildren(const PlannedNode& node) const {
    const std::vector<NodeId>& children = live_[node.live].children;
    const ui::Document& base = *node.base.document;
    std::vector<NodeId> matches(children.size(), noNode);
    std::set<NodeId> taken;
    for (std::size_t i = 0; i < children.size(); ++i) {
        const SavedNode origin = origins_.of(live_.factsOf(children[i]));
        if (origin.document == &base && origin->parent == node.base.id && taken.insert(origin.id).second)
            matches[i] = origin.id;
    }
    // A node has no origin if a component made it, or if the capture script came after the game had started.
    std::map<std::string_view, std::deque<NodeId>> byName;
    for (const NodeId child : node.base->children) {
        if (!taken.contains(child) && !base.isSavedPiece(child)) byName[base[child].name].push_back(child);
    }
    const bool trustsOrigins =
        node.base->find<ui::TiledMap>() == nullptr && node.base->find<ui::TiledObjectGroup>() == nullptr;
    for (std::size_t i = 0; i < children.size(); ++i) {
        const Json& facts = live_.factsOf(children[i]);
        std::deque<NodeId>& named = byName[live_[children[i]].name];
        if (matches[i] != noNode || named.empty() || (trustsOrigins && origins_.of(facts).document != nullptr))
            continue;
        auto match = std::ranges::find(
            named, facts["fileId"].text(), [&](NodeId id) -> const auto& { return base[id].identity.fileId; });
        if (match == named.end()) match = named.begin();
        matches[i] = *match;
        named.erase(match);
    }
    return matches;
}

void Planner::listComponents(PlannedNode& node) const {
    const ui::Node& live = live_[node.live];
    const auto has = [](const ui::Node& owner, std::size_t type) {
        return std::ranges::count(owner.components, type, &ui::Component::index) > 0;
    };
    std::set<std::size_t> types;
    for (const ui::Component& component : live.components) {
        if (has(*node.base, component.index()) || !ui::baseOf(component).enabled ||
            !types.insert(component.index()).second)
            continue;
        // Setting the opacity adds the first, and the engine adds the second to a Mask for its shape.
        if (std::holds_alternative<ui::Opacity>(component) || std::holds_alternative<ui::Script>(component)) continue;
        if (std::holds_alternative<ui::Graphics>(component) && live.find<ui::Mask>() != nullptr) continue;
        const auto* undrawn = std::get_if<ui::Undrawn>(&component);
        node.components.emplace_back(undrawn != nullptr ? undrawn->type : ui::typeNameOf(component.index()));
    }
    const auto bringsBox = [](const std::string& name) {
        return name != "Camera" && name.find('.') == std::string::npos;
    };
    if (live.hasBox && !node.base->hasBox && std::ranges::none_of(node.components, bringsBox))
        node.components.emplace_back("UITransform");

    for (const ui::Component& component : node.base->components) {
        const auto properties = ui::propertiesOf(component.index());
        if (!properties.empty() && !has(live, component.index())) node.wanted.push_back({properties[0], {}});
    }
}

void Planner::buildTileMap(PlannedNode& node) {
    const ui::Property& property = ui::propertyNamed("TiledMap.tmxAsset");
    const auto map = std::ranges::find(node.wanted, &property, &LiveValue::property);
    if (map == node.wanted.end() || property.get(*node.base.document, node.base.id) == map->value) return;
    // The map decides which children the node has, so they are matched once it is set.
    ui::Document& base = addBase();
    const NodeId copy = ui::copySubtree(base, *node.base.document, node.base.id);
    ui::addComponent(base, copy, "TiledMap", {});
    property.set(base, copy, map->value);
    node.base = {&base, copy};
    node.settings[&property] = {map->written};
}

void Planner::fill(PlannedNode& node) {
    if (node.live != ui::Document::top) node.wanted = live_.valuesOf(node.live);
    if (!live_[node.live].active) return;
    if (node.live != ui::Document::top) listComponents(node);
    buildTileMap(node);
    const std::vector<NodeId> matches = matchChildren(node);
    for (std::size_t i = 0; i < matches.size(); ++i) {
        const NodeId child = live_[node.live].children[i];
        if (matches[i] != noNode) {
            node.children.push_back({.live = child, .base = {node.base.document, matches[i]}, .savedAs = matches[i]});
        } else if (live_[child].active) {
            node.children.push_back(bring(child));
        }
    }
    for (PlannedNode& child : node.children) fill(child);
}

}  // namespace quadshot::record
