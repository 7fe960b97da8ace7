#include "core/import/creator2/saved_tree.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/creator2/converter.h"
#include "core/scene/node_paths.h"

namespace quadshot::creator {
namespace {

Vec3 toVec3(const Json& json, float fallback) {
    return {toVec2(json, Vec2(fallback)), toFloat(json["z"], fallback)};
}

/// Three numbers of "_trs", which in one version has a spare number in front.
std::optional<Vec3> fromTrs(const Json& entry, std::size_t first) {
    const Json& array = entry["_trs"]["array"];
    if (array.items().size() < 10) return std::nullopt;
    first += array.items().size() - 10;
    return Vec3(toFloat(array.at(first)), toFloat(array.at(first + 1)), toFloat(array.at(first + 2)));
}

/// What the stub of a synced prefab keeps for itself.
void readPlacement(SavedNode& node, const Json& entry) {
    node.active = entry["_active"].boolean(true);
    node.running = node.active && (node.parent == nullptr || node.parent->running);
    node.position = fromTrs(entry, 0).value_or(toVec3(entry["_position"], 0));
    node.angles = toVec3(entry["_eulerAngles"], 0);
    if (node.angles.z == 0 && !entry.has("_trs")) node.angles.z = -toFloat(entry["_rotationX"]);
}

void readAppearance(SavedNode& node, const Json& entry) {
    const Vec3 olderScale = entry.has("_scale") ? toVec3(entry["_scale"], 1)
                                                : Vec3(toFloat(entry["_scaleX"], 1), toFloat(entry["_scaleY"], 1), 1);
    node.scale = fromTrs(entry, 7).value_or(olderScale);
    if (!entry["_is3DNode"].boolean()) {
        node.position.z = node.angles.x = node.angles.y = 0;
        node.scale.z = 1;
    }
    node.skew = {toFloat(entry["_skewX"]), toFloat(entry["_skewY"])};
    node.size = toVec2(entry["_contentSize"]);
    node.anchor = toVec2(entry["_anchorPoint"], Vec2(0.5F));
    node.color = toColor(entry["_color"]);
    node.color.a = toChannel(toFloat(entry["_opacity"], 255));
    node.group = std::clamp(std::max(entry["_groupIndex"].integer(), entry["groupIndex"].integer()), 0, 31);
}

bool isNodeEntry(const Json& entry) {
    return entry["__type__"].text() == "cc.Node" || entry["__type__"].text() == "cc.PrivateNode";
}

std::string describeBroken(const Json& reference, std::string_view what) {
    if (!reference["__id__"].isNumber()) return fmt::format("a {} is a null reference", what);
    return fmt::format("entry {} of the file is missing or is not a {}", reference["__id__"].number(), what);
}

}  // namespace

SavedTree::SavedTree(const Path& file, Json entries, const std::map<std::string, std::string>& scripts,
                     AssetStore& store, Diagnostics& diagnostics)
    : file_(file.string()), scripts_(scripts), store_(store), diagnostics_(diagnostics) {
    if (std::ranges::any_of(entries.items(), [](const Json& entry) { return entry.has("_lpos"); }))
        refuseOtherVersion(file);
    Instance& instance = instances_.emplace_back(Instance{std::make_shared<Json>(std::move(entries))});
    const Json& head = instance.entries->at(0);
    isPrefab_ = head["__type__"].text() == "cc.Prefab";
    const Json& reference = head[isPrefab_ ? "data" : "scene"];
    const Json& root = instance.entry(reference);
    if (!root.isObject())
        throw InputError({file_, head.position},
                         "not a Creator scene or prefab: the first entry must be a cc.SceneAsset or a cc.Prefab that "
                         "refers to its root");
    project_ = Project::around(file, store, diagnostics);

    SavedNode& top = addNode(nullptr, root);
    if (!isPrefab_) instance.nodes[reference["__id__"].integer()] = &top;
    readChildren(top, instance, isPrefab_ ? Json(Json::Array{reference}) : root["_children"], 1);
}

SavedNode& SavedTree::addNode(SavedNode* parent, const Json& entry) {
    if (!limits::creatorNodes.allows(static_cast<double>(nodes_.size() + 1)))
        limits::creatorNodes.check(nodes_.size() + 1, {file_});
    SavedNode& node = nodes_.emplace_back();
    node.parent = parent;
    // A place in a prefab's file means nothing in this one.
    node.writtenAt = openPrefabs_.empty() || parent == nullptr ? entry.position : parent->writtenAt;
    if (parent != nullptr) parent->children.push_back(&node);
    return node;
}

void SavedTree::readChildren(SavedNode& node, Instance& instance, const Json& references, int depth) {
    std::vector<int> ids;
    std::vector<std::string_view> names;
    for (const Json& reference : references.items()) {
        const Json& entry = instance.entry(reference);
        const int id = reference["__id__"].integer();
        if (!isNodeEntry(entry)) {
            warn(Warning::BrokenReference, node, describeBroken(reference, "child node"));
        } else if (const auto [known, isNew] = instance.nodes.try_emplace(id); isNew) {
            ids.push_back(id);
            names.emplace_back(entry["_name"].text());
        } else {
            for (const SavedNode* above = &node; above != nullptr; above = above->parent) {
                if (above == known->second)
                    throw InputError(locationOf(node),
                                     "the nodes form a cycle: one of its children is " + shortened(above->path()));
            }
            warn(Warning::BrokenReference, node,
                 fmt::format("entry {} is listed as a child twice, and is drawn once", id));
        }
    }
    std::vector<std::string> steps = pathSteps(names);
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const Json& entry = instance.entries->at(static_cast<std::size_t>(ids[i]));
        SavedNode& child = addNode(&node, entry);
        child.name = names[i];
        child.step = std::move(steps[i]);
        readPlacement(child, entry);
        fill(child, instance, ids[i], depth + 1);
    }
}

void SavedTree::fill(SavedNode& node, Instance& instance, int id, int depth) {
    if (!limits::treeDepth.allows(depth)) limits::treeDepth.refuse(depth, {file_, node.writtenAt});
    instance.nodes[id] = &node;
    const Json& entry = instance.entries->at(static_cast<std::size_t>(id));
    const Json& prefabInfo = instance.entry(entry["_prefab"]);
    // The root of a prefab's own file may be marked as synced too.
    const bool isStub = prefabInfo["sync"].boolean() && instance.entries->at(0)["data"]["__id__"].integer(-1) != id &&
                        prefabInfo["root"]["__id__"].integer(id) == id;
    if (isStub && fillFromPrefab(node, prefabInfo, depth)) return;
    readAppearance(node, entry);
    readComponents(node, instance, entry);
    readChildren(node, instance, entry["_children"], depth);
}

bool SavedTree::fillFromPrefab(SavedNode& node, const Json& prefabInfo, int depth) {
    const Asset* prefab = asset(prefabInfo["asset"]["__uuid__"], "prefab", node);
    if (prefab == nullptr) return false;
    if (auto open = std::ranges::find(openPrefabs_, prefab); open != openPrefabs_.end()) {
        std::string cycle;
        for (; open != openPrefabs_.end(); ++open) cycle += (*open)->file.filename().string() + " -> ";
        throw InputError(locationOf(node),
                         "the prefabs form a cycle: " + shortened(cycle + prefab->file.filename().string()));
    }
    Instance& instance = instances_.emplace_back(Instance{contents(*prefab)});
    const Json& root = instance.entries->at(0)["data"];
    if (!isNodeEntry(instance.entry(root)))
        throw InputError(locationOf(node), inQuotes(prefab->file.string()) + " is not a prefab");
    openPrefabs_.push_back(prefab);
    fill(node, instance, root["__id__"].integer(), depth);
    openPrefabs_.pop_back();
    return true;
}

void SavedTree::readComponents(SavedNode& node, const Instance& instance, const Json& entry) {
    for (const Json& reference : entry["_components"].items()) {
        const Json& component = instance.entry(reference);
        std::string type = component["__type__"].text();
        if (type.empty()) warn(Warning::BrokenReference, node, describeBroken(reference, "component"));
        if (type.empty() || !component["_enabled"].boolean(true)) continue;
        if (!scripts_.empty()) {
            const Path script = scriptName(type);
            for (const std::string& key : {script.string(), script.stem().string(), std::string(type)}) {
                if (const auto mapped = scripts_.find(key); mapped != scripts_.end()) type = mapped->second;
            }
        }
        node.components.push_back({std::move(type), &component, &instance});
    }
}

const Asset* SavedTree::asset(const Json& uuid, std::string_view what, const SavedNode& user) const {
    if (uuid.text().empty()) return nullptr;
    const auto found = project_->assets.find(uuid.text());
    if (found == project_->assets.end()) {
        warn(Warning::BrokenReference, user,
             fmt::format("no {} in the project has the uuid {}", what, inQuotes(uuid.text())));
        return nullptr;
    }
    const Asset* asset = &found->second;
    if (!exists_.contains(asset)) exists_[asset] = store_.files().exists(asset->file);
    if (exists_[asset]) return asset;
    warn(Warning::BrokenReference, user,
         fmt::format("the {} {} has a .meta, but the file is missing", what, inQuotes(asset->file.string())));
    return nullptr;
}

std::shared_ptr<const Json> SavedTree::contents(const Asset& asset) const {
    std::shared_ptr<const Json>& known = contents_[&asset];
    if (known) return known;
    store_.requireInsideRoot(asset.file, {file_});
    return known = store_.cached<Json>(asset.file, diagnostics_, [&](Diagnostics& own) {
        return parseJson(store_.files().read(asset.file), own);
    });
}

std::string SavedTree::scriptName(const std::string& id) const {
    const auto found = project_->scripts.find(id);
    return found == project_->scripts.end() ? id : found->second.filename().string();
}

void SavedTree::warn(Warning kind, const SavedNode& node, const std::string& message) const {
    if (node.running && diagnostics_.wants(kind)) diagnostics_.warn(kind, locationOf(node), message);
}

}  // namespace quadshot::creator
