#include "core/import/creator3/object_graph.h"

#include <limits>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/creator/cycles.h"

namespace quadshot::creator3 {
namespace {

/// A reference that has moved to another file's object says where it is from.
constexpr std::string_view scopeKey = "__scope__";

int indexOf(const Json& reference) {
    return reference["__id__"].integer(-1);
}

/// Gives `json` with the value at `path` set. A step is a key, or an index into a list.
Json withValue(const Json& json, std::span<const Json> path, Json value) {
    if (path.empty()) return value;
    const std::string& step = path[0].text();
    if (!json.isArray()) return Json(json).set(step, withValue(json[step], path.subspan(1), std::move(value)));
    Json::Array items = json.items();
    const auto index = static_cast<std::size_t>(path[0].integer(parseInteger(step).value_or(-1)));
    if (index == items.size()) items.emplace_back();
    if (index < items.size()) items[index] = withValue(items[index], path.subspan(1), std::move(value));
    return items;
}

/// Some versions name a property as scripts do, not as it is saved.
std::string savedKey(const Json& entry, const std::string& name) {
    if (creator::isNodeEntry(entry)) {
        if (name == "position") return "_lpos";
        if (name == "rotation") return "_lrot";
        if (name == "scale") return "_lscale";
    }
    const auto isSaved = [&](const Json::Member& member) { return member.key == "_" + name; };
    return std::ranges::any_of(entry.members(), isSaved) ? "_" + name : name;
}

}  // namespace

int versionIn(const Json& meta) {
    return parseInteger(split(meta["ver"].text(), '.').back()).value_or(std::numeric_limits<int>::max());
}

void ObjectGraph::read(const creator::SavedFile& file, const std::string& uuid, int version) {
    const Json& reference = creator::rootReferenceOf(file);
    const Json& root = file.entry(reference);
    ui::Node& top = document_[ui::Document::top];
    top.origin.object = file.positionOf(root);
    top.usedAt = root.position;

    scopes_.push_back({file, std::make_shared<std::string>(uuid), version});
    if (!document_.isPrefab) addObject(0, indexOf(reference), ui::Document::top);
    addChildren(ui::Document::top, 0, document_.isPrefab ? Json(Json::Array{reference}) : root["_children"],
                targets_.emplace_back(), 1);
    applyTargetOverrides(0, file.entry(root["_prefab"]));
}

ObjectGraph::Object& ObjectGraph::addObject(std::size_t scope, int index, NodeId node) {
    if (!limits::creatorObjects.allows(static_cast<double>(objects_.size() + 1)))
        limits::creatorObjects.check(objects_.size() + 1, {document_.file});
    Object& object = objects_.emplace_back(Object{.scope = scope, .index = index, .node = node});
    scopes_[scope].objects[index] = &object;
    return object;
}

void ObjectGraph::addProblem(NodeId id, std::size_t scope, const Json& at, ui::Problem problem) {
    problem.at = scopes_[scope].file.positionOf(at);
    document_[id].problems.push_back(std::move(problem));
}

void ObjectGraph::addChildren(NodeId parent, std::size_t scope, const Json& references, Targets& targets, int depth) {
    const Scope& from = scopes_[scope];
    // All are named before any is filled, so that a message has the right path.
    std::vector<const Object*> added;
    for (const Json& reference : references.items()) {
        const Json& entry = from.file.entry(reference);
        if (!creator::isNodeEntry(entry)) {
            addProblem(parent, scope, reference,
                       {Warning::BrokenReference, creator::describeBroken(reference, "child node")});
        } else if (const auto known = from.objects.find(indexOf(reference)); known != from.objects.end()) {
            creator::refuseCycle(document_, parent, known->second->node);
            addProblem(parent, scope, reference,
                       {Warning::BrokenReference,
                        fmt::format("entry {} is listed as a child twice, and is drawn once", indexOf(reference))});
        } else {
            const NodeId id = document_.addNode(parent);
            document_[id].name = entry["_name"].text();
            document_[id].identity = {from.uuid, creator::fileIdOf(from.file, entry)};
            document_[id].origin.object = from.file.positionOf(entry);
            document_[id].usedAt = scope == 0 ? entry.position : document_[parent].usedAt;
            added.push_back(&addObject(scope, indexOf(reference), id));
        }
    }
    for (const Object* child : added) nodes_.push_back(&fill(child->node, scope, child->index, targets, depth + 1));
}

void ObjectGraph::addComponents(Object& node, std::size_t scope, const Json& references, Targets& targets) {
    const creator::SavedFile& file = scopes_[scope].file;
    for (const Json& reference : references.items()) {
        const Json& entry = file.entry(reference);
        if (!entry.has("__type__") || scopes_[scope].objects.contains(indexOf(reference))) {
            addProblem(node.node, scope, reference,
                       {Warning::BrokenReference, creator::describeBroken(reference, "component")});
            continue;
        }
        Object* component = node.components.emplace_back(&addObject(scope, indexOf(reference), node.node));
        targets.byFileId[file.entry(entry["__prefab"])["fileId"].text()] = component;
    }
}

ObjectGraph::Object& ObjectGraph::fill(NodeId id, std::size_t scope, int index, Targets& targets, int depth) {
    if (!limits::treeDepth.allows(depth)) limits::treeDepth.refuse(depth, {document_.file, document_[id].usedAt});
    Scope& from = scopes_[scope];
    Object& object = *from.objects.at(index);
    const Json& entry = entryOf(object);
    const Json& info = from.file.entry(entry["_prefab"]);
    const Json& instance = from.file.entry(info["instance"]);
    // The root of a prefab's own file may still name the instance that it was saved from.
    const bool isWholeRoot = index == indexOf(from.file.entries->at(0)["data"]) && entry.has("_components");
    if (instance.isObject() && info["asset"].has("__uuid__") && !isWholeRoot) {
        Targets& own = targets_.emplace_back();
        targets.nested[instance["fileId"].text()] = from.instances[index] = &own;
        Object* root = expand(id, scope, info, own, depth);
        // With no prefab, the stub still takes its name and its active flag.
        if (root == nullptr) root = own.byFileId[info["fileId"].text()] = &object;
        from.objects[index] = root;
        applyInstance(scope, instance, own, depth);
        applyTargetOverrides(scope, info);
        return *root;
    }
    targets.byFileId[info["fileId"].text()] = &object;
    addComponents(object, scope, entry["_components"], targets);
    addChildren(id, scope, entry["_children"], targets, depth);
    return object;
}

ObjectGraph::Object* ObjectGraph::expand(NodeId id, std::size_t scope, const Json& info, Targets& own, int depth) {
    const std::string& uuid = info["asset"]["__uuid__"].text();
    std::optional<ui::Problem> problem;
    const std::optional<creator::SavedFile> prefab = assets_.prefab(uuid, problem, diagnostics_);
    if (problem) addProblem(id, scope, info["asset"], *problem);
    if (!prefab) return nullptr;
    if (const std::string cycle = creator::describeCycle(openPrefabs_, *prefab); !cycle.empty())
        throw InputError(document_.locationOf(id), cycle);

    const std::size_t inner = scopes_.size();
    scopes_.push_back({*prefab, std::make_shared<std::string>(uuid), versionIn(assets_.index().find(uuid)->meta)});
    const Json& reference = creator::rootReferenceOf(*prefab);
    document_[id].name = prefab->entry(reference)["_name"].text();
    addObject(inner, indexOf(reference), id);
    openPrefabs_.push_back(*prefab);
    // A prefab whose root is an instance adds no level to the tree, but counts as one against the limit.
    Object& root = fill(id, inner, indexOf(reference), own, depth + !prefab->entry(reference).has("_children"));
    openPrefabs_.pop_back();
    applyTargetOverrides(inner, prefab->entry(prefab->entry(reference)["_prefab"]));
    return &root;
}

ObjectGraph::Targets* ObjectGraph::findHolder(std::size_t scope, const Json& targetInfo, Targets* targets) const {
    const Json::Array& path = scopes_[scope].file.entry(targetInfo)["localID"].items();
    if (path.empty() || path.back().text().empty()) return nullptr;
    for (std::size_t step = 0; step + 1 < path.size() && targets != nullptr; ++step) {
        const auto inner = targets->nested.find(path[step].text());
        targets = inner != targets->nested.end() ? inner->second : nullptr;
    }
    return targets;
}

ObjectGraph::Object* ObjectGraph::findTarget(std::size_t scope, const Json& targetInfo, Targets* targets) const {
    const Targets* holder = findHolder(scope, targetInfo, targets);
    if (holder == nullptr) return nullptr;
    const auto found = holder->byFileId.find(scopes_[scope].file.entry(targetInfo)["localID"].items().back().text());
    return found != holder->byFileId.end() ? found->second : nullptr;
}

void ObjectGraph::applyInstance(std::size_t scope, const Json& instance, Targets& own, int depth) {
    const creator::SavedFile& file = scopes_[scope].file;
    // As in the engine, an entry whose target is gone is passed over.
    const auto forEachEntry = [&](const char* key, const auto& apply) {
        for (const Json& reference : instance[key].items()) {
            const Json& entry = file.entry(reference);
            if (Object* target = findTarget(scope, entry["targetInfo"], &own)) apply(*target, entry);
        }
    };
    // What is mounted in a nested instance is found under that instance's id.
    const auto holderOf = [&](const Json& entry) -> Targets& { return *findHolder(scope, entry["targetInfo"], &own); };
    forEachEntry("mountedChildren", [&](Object& target, const Json& entry) {
        int level = 0;
        for (NodeId at = target.node; at != noNode; at = document_[at].parent) ++level;
        addChildren(target.node, scope, entry["nodes"], holderOf(entry), std::max(level, depth));
    });
    for (const Json& targetInfo : instance["removedComponents"].items()) {
        if (Object* target = findTarget(scope, targetInfo, &own)) target->isRemoved = true;
    }
    forEachEntry("mountedComponents", [&](Object& target, const Json& entry) {
        addComponents(target, scope, entry["components"], holderOf(entry));
    });
    forEachEntry("propertyOverrides", [&](Object& target, const Json& entry) {
        Json value = entry["value"];
        if (value.has("__id__")) value.set(scopeKey, scope);
        override(target, entry["propertyPath"], std::move(value), scope);
    });
}

void ObjectGraph::applyTargetOverrides(std::size_t scope, const Json& info) {
    const Scope& from = scopes_[scope];
    const auto inInstance = [&](const Json& stub, const Json& targetInfo) {
        const auto instance = from.instances.find(indexOf(stub));
        return instance != from.instances.end() ? findTarget(scope, targetInfo, instance->second) : nullptr;
    };
    for (const Json& reference : info["targetOverrides"].items()) {
        const Json& entry = from.file.entry(reference);
        const auto saved = from.objects.find(indexOf(entry["source"]));
        Object* source = entry.has("sourceInfo")       ? inInstance(entry["source"], entry["sourceInfo"])
                         : saved != from.objects.end() ? saved->second
                                                       : nullptr;
        const Object* target = inInstance(entry["target"], entry["targetInfo"]);
        if (source != nullptr && target != nullptr)
            override(*source, entry["propertyPath"],
                     Json::Object{{"__id__", target->index}, {std::string(scopeKey), target->scope}}, scope);
    }
}

void ObjectGraph::override(Object& object, const Json& path, Json value, std::size_t scope) {
    constexpr std::size_t longestPath = 16;
    const Json::Array& steps = path.items();
    if (steps.empty() || steps.size() > longestPath) return;
    if (object.overridden.isNull()) object.overridden = entryOf(object);
    const std::string key = savedKey(object.overridden, steps[0].text());
    object.overridden.set(key, withValue(object.overridden[key], std::span(steps).subspan(1), std::move(value)));
    if (steps.size() == 1) object.overrides.emplace_back(key, scope);
    if (key == "_name" && creator::isNodeEntry(object.overridden))
        document_[object.node].name = object.overridden[key].text();
}

const Json& ObjectGraph::entryOf(const Object& object) const {
    return object.overridden.isNull() ? scopes_[object.scope].file.entries->at(static_cast<std::size_t>(object.index))
                                      : object.overridden;
}

creator::SavedFile ObjectGraph::fileOf(const Object& object) const {
    creator::SavedFile file = scopes_[object.scope].file;
    // The last to set a key is the one that counts.
    for (auto each = object.overrides.rbegin(); each != object.overrides.rend(); ++each)
        file.overrides.emplace_back(&object.overridden[each->first], scopes_[each->second].file.name);
    return file;
}

NodeId ObjectGraph::findNode(const Object& holder, const Json& reference) const {
    const auto scope = static_cast<std::size_t>(reference[scopeKey].integer(static_cast<int>(holder.scope)));
    if (scope >= scopes_.size()) return noNode;
    const auto found = scopes_[scope].objects.find(indexOf(reference));
    return found != scopes_[scope].objects.end() && !found->second->isRemoved ? found->second->node : noNode;
}

}  // namespace quadshot::creator3
