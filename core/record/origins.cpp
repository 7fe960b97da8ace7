#include "core/record/origins.h"

#include <deque>

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot::record {
namespace {

/// The dump gives each node of a built file as a list of these.
enum BuiltField : std::size_t { Parent, Name, X, Y, Frame, Text };

/// Its children are not all saved ones, or not as they were saved.
bool makesChildren(const ui::Node& node) {
    return std::ranges::any_of(node.components, [](const ui::Component& each) {
        return std::holds_alternative<ui::TiledMap>(each) || std::holds_alternative<ui::TiledObjectGroup>(each) ||
               std::holds_alternative<ui::RichText>(each) || std::holds_alternative<ui::EditBox>(each);
    });
}

bool isAsBuilt(const ui::Document& document, NodeId id, const Json& built) {
    constexpr double rounding = 0.01;
    const ui::Node& node = document[id];
    if (std::abs(node.position.x - built.at(X).number()) > rounding ||
        std::abs(node.position.y - built.at(Y).number()) > rounding)
        return false;
    const std::optional<ui::PropertyValue> frame = ui::propertyNamed("Sprite.spriteFrame").get(document, id);
    if (frame && frame->asset.asset && frame->asset.name && frame->asset.name->uuid != built.at(Frame).text())
        return false;
    const std::optional<ui::PropertyValue> text = ui::propertyNamed("Label.string").get(document, id);
    return !text || text->text == built.at(Text).text();
}

}  // namespace

Origins::Origins(const Dump& dump, ProjectView& project) {
    for (const Json& file : dump.json["files"].items()) {
        std::vector<SavedNode>& nodes = files_.emplace_back(file["nodes"].items().size());
        const std::string& uuid = file["uuid"].text();
        const ui::Document* saved = project.saved(uuid);
        if (saved != nullptr && !nodes.empty() && !(saved->isPrefab && (*saved)[ui::Document::top].children.empty())) {
            pair(file["nodes"], *saved, nodes);
        } else if (!uuid.empty()) {
            differences_.insert(fmt::format("{} (not in the project)", inQuotes(file["nodes"].at(0).at(Name).text())));
        }
    }
}

void Origins::pair(const Json& built, const ui::Document& saved, std::vector<SavedNode>& nodes) {
    nodes[0] = {&saved, saved.isPrefab ? saved[ui::Document::top].children[0] : ui::Document::top};
    // Siblings of one name are paired in their order.
    std::map<std::pair<NodeId, std::string_view>, std::deque<NodeId>> unpaired;
    std::vector<bool> isCompared(saved.size());
    const auto offerChildren = [&](NodeId parent, bool isAsSaved) {
        for (const NodeId child : saved[parent].children) {
            unpaired[{parent, saved[child].name}].push_back(child);
            isCompared[child] = isAsSaved && !makesChildren(saved[parent]);
        }
    };
    offerChildren(nodes[0].id, true);
    bool isSame = true;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        const auto parent = static_cast<std::size_t>(built.at(i).at(Parent).integer(-1));
        if (parent >= i || nodes[parent].document == nullptr) continue;
        std::deque<NodeId>& named = unpaired[{nodes[parent].id, built.at(i).at(Name).text()}];
        if (named.empty()) {
            isSame = isSame && makesChildren(*nodes[parent]);
            continue;
        }
        const NodeId id = named.front();
        named.pop_front();
        nodes[i] = {&saved, id};
        isSame = isSame && (!isCompared[id] || isAsBuilt(saved, id, built.at(i)));
        offerChildren(id, isCompared[id]);
    }
    for (const auto& [key, left] : unpaired)
        isSame = isSame && std::ranges::none_of(left, [&](NodeId id) { return isCompared[id]; });
    if (!isSame) differences_.insert(Path(saved.file).filename().string());
}

SavedNode Origins::of(const Json& facts) const {
    const auto file = static_cast<std::size_t>(facts["from"].at(0).integer(-1));
    const auto node = static_cast<std::size_t>(facts["from"].at(1).integer(-1));
    return file < files_.size() && node < files_[file].size() ? files_[file][node] : SavedNode();
}

}  // namespace quadshot::record
