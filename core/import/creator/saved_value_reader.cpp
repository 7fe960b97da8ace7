#include "core/import/creator/saved_value_reader.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <memory>
#include <span>
#include <string_view>
#include <tuple>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/import/creator/builtin_uuids.h"
#include "core/import/creator_classes.h"
#include "core/ui/property_rows.h"

namespace quadshot::creator {
namespace {

/// These tie entries together, or hold the editor's own state.
constexpr auto bookkeepingKeys = std::to_array<std::string_view>(
    {"__type__", "__editorExtras__", "__prefab", "_prefab", "_id", "_objFlags", "_name", "node"});

/// The outline has the tree, and each position and size after layout. The editor works out the others by itself.
constexpr auto derivedFields = std::to_array<std::string_view>(
    {"parent", "children", "components", "name", "level", "localZOrder", "globalZOrder", "trs", "lpos", "position",
     "contentSize", "layoutSize", "actualFontSize", "originalWidth", "originalHeight", "preview", "animationIndex",
     "defaultSkinIndex"});

/// The property table has these under other names.
constexpr auto renamedFields = std::to_array<std::string_view>({"lscale",
                                                                "lrot",
                                                                "quat",
                                                                "euler",
                                                                "rotationX",
                                                                "rotationY",
                                                                "groupIndex",
                                                                "alignFlags",
                                                                "isAbsLeft",
                                                                "isAbsRight",
                                                                "isAbsTop",
                                                                "isAbsBottom",
                                                                "isAbsHorizontalCenter",
                                                                "isAbsVerticalCenter",
                                                                "srcBlendFactor",
                                                                "dstBlendFactor",
                                                                "materials",
                                                                "customMaterial",
                                                                "isTrimmedMode",
                                                                "useGrayscale",
                                                                "isBold",
                                                                "isItalic",
                                                                "isUnderline",
                                                                "styleFlags",
                                                                "isSystemFontUsed",
                                                                "enableOutline",
                                                                "enableShadow",
                                                                "layoutType",
                                                                "defaultAnimation",
                                                                "defaultSkin",
                                                                "enabled"});

/// A scene's other fields are the editor's view of it.
constexpr auto fieldsOfWholeFile = std::to_array<std::string_view>(
    {"_globals", "autoReleaseAssets", "asyncLoadAssets", "optimizationPolicy", "persistent"});

bool isAmong(std::span<const std::string_view> names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

std::string plainKey(const std::string& key) {
    return key.substr(key.starts_with("_N$") ? 3 : key.starts_with('_') ? 1 : 0);
}

bool isScriptEntry(const Json& entry) {
    return !isNodeEntry(entry) && kindOfClass(entry["__type__"].text()) == ClassKind::Script;
}

/// A plain object of a script may have a field called "node" too.
bool isComponentEntry(const SavedFile& file, const Json& entry) {
    const auto isEntry = [&](const Json& reference) { return &file.entry(reference) == &entry; };
    return entry.has("node") && (entry.has("_enabled") || entry.has("__prefab") ||
                                 std::ranges::any_of(file.entry(entry["node"])["_components"].items(), isEntry));
}

bool hasRow(std::optional<std::size_t> component, std::string_view field) {
    return std::ranges::any_of(ui::propertiesOf(component), [&](const ui::Property* property) {
        const std::string_view name = property->name;
        return name.substr(name.find('.') + 1) == field;
    });
}

bool isInTable(const ui::Node& node, std::string_view field) {
    // Creator 2 saves a Label's font as its file.
    if (field == "file" && node.find<ui::Label>() != nullptr) return true;
    return isAmong(renamedFields, field) || field == "scaleX" || field == "scaleY" || field == "skewX" ||
           field == "skewY" || hasRow(std::nullopt, field) ||
           std::ranges::any_of(node.components, [&](const ui::Component& each) { return hasRow(each.index(), field); });
}

/// `type` is the class of a component, or empty for a node.
bool isInTableOf(const std::string& type, std::string_view field) {
    const auto isOfType = [&](const ui::Property& each) { return std::string_view(each.name).starts_with(type + '.'); };
    const auto isField = [&](const ui::Property& each) { return each.name == fmt::format("{}.{}", type, field); };
    const bool isKnown = type.empty() || type == "UITransform" || type == "UIOpacity" ||
                         std::ranges::any_of(ui::allProperties(), isOfType);
    return isKnown && (isAmong(renamedFields, field) || hasRow(std::nullopt, field) ||
                       std::ranges::any_of(ui::allProperties(), isField));
}

std::string spellScalar(const Json& value, bool isExact) {
    if (value.isNumber()) return isExact ? fmt::format("{:.15g}", value.number() + 0.0) : spellNumber(value.number());
    return value.isBoolean() ? (value.boolean() ? "on" : "off") : toLine(value);
}

/// Spells a vector, a size or a colour, in any order of its keys. The result is empty for all else.
std::string spellTuple(const Json& object, bool isExact) {
    constexpr auto keys = std::to_array<std::string_view>({"x", "y", "z", "w", "width", "height", "r", "g", "b", "a"});
    const auto isPart = [&](const Json::Member& member) {
        return member.key == "__type__" || (isAmong(keys, member.key) && member.value.isNumber());
    };
    if (!object["__type__"].text().starts_with("cc.") || !std::ranges::all_of(object.members(), isPart)) return "";
    std::vector<std::string> parts;
    for (const std::string_view key : keys) {
        if (object.has(key)) parts.push_back(spellScalar(object[key], isExact));
    }
    return '(' + joined(parts, ", ") + ')';
}

/// Creator 2 saves some values twice, with and without a prefix.
void sortAndMerge(std::vector<Property>& properties) {
    const auto keyOf = [](const Property& each) { return std::tie(each.name, each.value, each.identity); };
    std::ranges::stable_sort(properties, {}, keyOf);
    const auto isSame = [&](const Property& one, const Property& other) {
        return keyOf(one) == keyOf(other) && one.target == other.target && one.details.empty() && other.details.empty();
    };
    properties.erase(std::unique(properties.begin(), properties.end(), isSame), properties.end());
}

void markAsBackup(Property& property) {
    property.isBackup = true;
    std::ranges::for_each(property.details, markAsBackup);
}

std::string spellPropertyPath(const Json& steps) {
    std::vector<std::string> names;
    for (const Json& step : steps.items()) names.push_back(step.isText() ? plainKey(step.text()) : toLine(step));
    return joined(names, ".");
}

}  // namespace

SavedValueReader::SavedValueReader(const ui::Document& document, std::string opened, const AssetResolver& assets)
    : document_(document), opened_(std::move(opened)), assets_(assets) {
    for (NodeId id = 0; id < document_.size(); ++id) {
        const ui::Node& node = document_[id];
        nodeEntries_.push_back(node.isSpawned || node.isMade ? Entry{} : entryAt(node.origin.object));
        for (const ui::Component& each : node.components)
            heldComponents_.insert(entryAt(ui::baseOf(each).origin.object).json);
    }
    // A prefab's top has the entry of its root, which comes later and so wins.
    for (NodeId id = 0; id < document_.size(); ++id) {
        const Entry& entry = nodeEntries_[id];
        if (entry.json != nullptr) nodes_[{userOf(id, entry.file), entry.json}] = id;
    }
}

const SavedValueReader::File& SavedValueReader::fileAt(const std::string& name) {
    if (const auto known = files_.find(name); known != files_.end()) return known->second;
    Json json;
    try {
        assets_.store().requireInsideRoot(name, {});
        Diagnostics discarded;
        json = parseJson(assets_.store().files().read(name), discarded);
    } catch (const InputError&) {
        // Loading the scene has reported the prefab that cannot be read.
        json = Json::Array{};
    }
    File& file = files_[name] = {{std::make_shared<std::string>(name), std::make_shared<Json>(std::move(json))}};
    for (const Json& entry : file.saved.entries->items()) {
        file.entries[{entry.position.line, entry.position.column}] = &entry;
        if (!isNodeEntry(entry)) continue;
        const std::string& node = entry["_name"].text();
        targets_.try_emplace(file.saved.entry(entry["_prefab"])["fileId"].text(), Target{node});
        for (const Json& reference : entry["_components"].items()) {
            const Json& component = file.saved.entry(reference);
            const std::string type = nameOfClass(component["__type__"].text());
            targets_.try_emplace(file.saved.entry(component["__prefab"])["fileId"].text(),
                                 Target{fmt::format("{} {}", node, type), type, isScriptEntry(component)});
        }
    }
    return file;
}

SavedValueReader::Entry SavedValueReader::entryAt(const ui::FilePosition& place) {
    if (!place.file || (!files_.contains(*place.file) && !hasSavedValues(*place.file))) return {};
    const File& file = fileAt(*place.file);
    const auto found = file.entries.find({place.position.line, place.position.column});
    return found != file.entries.end() ? Entry{&file, found->second} : Entry{};
}

SavedValueReader::Entry SavedValueReader::rootOfPrefab(const Entry& stub) {
    const Json& info = stub.file->saved.entry((*stub.json)["_prefab"]);
    if (!(info["sync"].boolean() || info.has("instance")) || !(*stub.json)["_components"].items().empty()) return {};
    const auto place = assets_.placeOf(info["asset"]["__uuid__"].text());
    if (!place || !hasSavedValues(place->file)) return {};
    const File& prefab = fileAt(place->file.string());
    const Json& root = prefab.saved.entry(prefab.saved.entries->at(0)["data"]);
    return root.isObject() && root.position.line > 0 && &root != stub.json ? Entry{&prefab, &root} : Entry{};
}

NodeId SavedValueReader::userOf(NodeId id, const File* file) const {
    while (id != noNode && nodeEntries_[id].file == file) id = document_[id].parent;
    return id;
}

std::string SavedValueReader::nameOfClass(const std::string& type) const {
    if (type.starts_with("cc.")) return type.substr(3);
    return assets_.index().scriptName(type);
}

SavedValueReader::Target SavedValueReader::targetOf(const File& file, const Json& targetInfo) const {
    const Json::Array& path = file.saved.entry(targetInfo)["localID"].items();
    const auto found = path.empty() ? targets_.end() : targets_.find(path.back().text());
    return found != targets_.end() ? found->second : Target{"a part that is gone"};
}

Property SavedValueReader::describeReference(const std::string& name, const Json& entry, const Walk& walk) const {
    const SavedFile& file = walk.file.saved;
    const bool isComponent = entry.has("node");
    const Json& node = isComponent ? file.entry(entry["node"]) : entry;
    const std::string kind = isComponent ? nameOfClass(entry["__type__"].text()) : "node";
    const NodeId user = userOf(walk.holder, &walk.file);
    const auto found = nodes_.find({user, &node});
    const bool isRoot = &node == &file.entry(file.entries->at(0)["data"]);
    const NodeId target = found != nodes_.end() ? found->second : isRoot ? user : noNode;
    const std::string label = target != noNode ? std::string(document_[target].label()) : node["_name"].text();
    const std::string shown = isComponent ? kind + " of " + label : label;
    if (target == noNode) return {name, inQuotes(shown)};
    return {.name = name, .value = shown, .identity = "a " + kind, .target = target};
}

std::optional<Property> SavedValueReader::describe(const std::string& name, const Json& value, Walk& walk) {
    if (value.isText()) {
        if (value.text().empty()) return std::nullopt;
        return Property{name, inQuotes(value.text()), '"' + value.text()};
    }
    if (value.isNull() || (value.isArray() && value.items().empty())) return std::nullopt;
    if (!value.isArray() && !value.isObject()) return Property{name, spellScalar(value, walk.isScript)};
    if (const std::string& uuid = value["__uuid__"].text(); !uuid.empty()) {
        const auto place = assets_.placeOf(uuid);
        return Property{
            name, place ? place->file.filename().string() : uuid + (isBuiltinUuid(uuid) ? " (built in)" : " (missing)"),
            uuid};
    }
    const Json& object = value.has("__id__") ? walk.file.saved.entry(value) : value;
    if (object.isNull()) return Property{name, "a missing entry"};
    if (isNodeEntry(object) || object["__type__"].text() == "cc.Scene" ||
        (&object != &value && isComponentEntry(walk.file.saved, object)))
        return describeReference(name, object, walk);
    if (const std::string tuple = spellTuple(object, walk.isScript); !tuple.empty()) return Property{name, tuple};
    // Plain objects may refer to each other in a circle.
    if (&object != &value && !walk.seen.insert(&object).second) return Property{name, "an object named before"};
    constexpr int deepest = 32;
    if (walk.depth == deepest) return Property{name, "one", toLine(object)};

    Property property{name};
    const auto add = [&](const std::string& step, const Json& inner) {
        if (auto detail = describe(name + step, inner, walk)) property.details.push_back(std::move(*detail));
    };
    ++walk.depth;
    for (std::size_t i = 0; i < object.items().size(); ++i) add(fmt::format("[{}]", i), object.at(i));
    std::map<std::string_view, const Json*> members;
    for (const Json::Member& member : object.members()) members[member.key] = &member.value;
    // In a script's own class, "_id" may be a value like any other.
    if (object.has("_objFlags") || object["__type__"].text().starts_with("cc.")) members.erase("_id");
    for (const auto& [key, inner] : members) {
        if (key == "_componentId" && !inner->text().empty()) {
            property.details.push_back({name + ".script", nameOfClass(inner->text()), inner->text()});
        } else if (key != "__type__" && key != "__editorExtras__" && key != "_objFlags") {
            add('.' + plainKey(std::string(key)), *inner);
        }
    }
    --walk.depth;
    return property.details.empty() ? std::nullopt : std::optional(std::move(property));
}

std::vector<Property> SavedValueReader::describeFields(NodeId id, const Entry& entry, const std::string& owner) {
    const ui::Node& node = document_[id];
    const bool isScript = isScriptEntry(*entry.json);
    const bool isOwnFile = *entry.file->saved.name == opened_;
    std::vector<Property> properties;
    for (const Json::Member& member : entry.json->members()) {
        const std::string field = plainKey(member.key);
        if (isAmong(bookkeepingKeys, member.key) || (!isScript && isAmong(derivedFields, field))) continue;
        const bool isBackup = isScript ? member.key == "_enabled" : isInTable(node, field);
        const bool isHeld = isNodeEntry(*entry.json) || heldComponents_.contains(entry.json);
        // An override or a state may have replaced the value of another file, whose own case tells it.
        if (isBackup && !isOwnFile && isHeld) continue;
        Walk walk{id, *entry.file, isScript};
        std::optional<Property> property = describe(owner + field, member.value, walk);
        if (!property) continue;
        if (isBackup) markAsBackup(*property);
        properties.push_back(std::move(*property));
    }
    sortAndMerge(properties);
    return properties;
}

std::vector<Property> SavedValueReader::ofComponent(NodeId id, const ui::Component& component) {
    const Entry entry = entryAt(ui::baseOf(component).origin.object);
    if (entry.json == nullptr || isNodeEntry(*entry.json) || document_[id].isSpawned) return {};
    // One entry may give several components, as a Toggle is a Button too.
    for (const ui::Component& earlier : document_[id].components) {
        if (&earlier == &component) break;
        if (entryAt(ui::baseOf(earlier).origin.object).json == entry.json) return {};
    }
    return describeFields(id, entry, nameOfClass((*entry.json)["__type__"].text()) + ' ');
}

void SavedValueReader::addUnheld(NodeId id, const File& file, const Json& components,
                                 std::vector<Property>& properties) {
    for (const Json& reference : components.items()) {
        const Json& entry = file.saved.entry(reference);
        if (!entry.has("__type__") || heldComponents_.contains(&entry)) continue;
        const std::string name = nameOfClass(entry["__type__"].text());
        properties.push_back({.name = name, .details = describeFields(id, {&file, &entry}, name + ' ')});
    }
}

void SavedValueReader::addOverrides(NodeId id, const Entry& entry, std::vector<Property>& properties) {
    const File& file = *entry.file;
    const Json& info = file.saved.entry((*entry.json)["_prefab"]);
    const Json& instance = file.saved.entry(info["instance"]);
    std::vector<Property> overrides;
    for (const Json& reference : instance["propertyOverrides"].items()) {
        const Json& each = file.saved.entry(reference);
        const Target target = targetOf(file, each["targetInfo"]);
        const std::string field = plainKey(each["propertyPath"].at(0).text());
        // The table tells these at the node that they belong to.
        if (!target.isScript && (isAmong(derivedFields, field) || isInTableOf(target.type, field))) continue;
        const std::string name = fmt::format("override of {} {}", target.name, spellPropertyPath(each["propertyPath"]));
        Walk walk{id, file, target.isScript};
        overrides.push_back(describe(name, each["value"], walk).value_or(Property{name, "empty"}));
    }
    for (const Json& targetInfo : instance["removedComponents"].items())
        overrides.push_back({"removal of " + targetOf(file, targetInfo).name});
    for (const Json& reference : instance["mountedComponents"].items())
        addUnheld(id, file, file.saved.entry(reference)["components"], overrides);
    for (const Json& reference : info["targetOverrides"].items()) {
        const Json& each = file.saved.entry(reference);
        const Json& source = file.saved.entry(each["source"]);
        const std::string holder = each.has("sourceInfo") ? targetOf(file, each["sourceInfo"]).name
                                                          : file.saved.entry(source["node"])["_name"].text() + ' ' +
                                                                nameOfClass(source["__type__"].text());
        const std::string name = fmt::format("reference of {} {}", holder, spellPropertyPath(each["propertyPath"]));
        Property link = describeReference(name, file.saved.entry(each["target"]), {id, file});
        if (each.has("targetInfo")) {
            link.identity = targetOf(file, each["targetInfo"]).name;
            link.value = link.identity + " in " + link.value;
        }
        overrides.push_back(std::move(link));
    }
    sortAndMerge(overrides);
    std::ranges::move(overrides, std::back_inserter(properties));
}

std::vector<Property> SavedValueReader::ofNode(NodeId id) {
    Entry entry = nodeEntries_[id];
    std::vector<Property> properties;
    if (entry.json == nullptr) return properties;
    if (id == ui::Document::top) {
        for (const Json* holder : {&entry.file->saved.entries->at(0), entry.json}) {
            for (const std::string_view key : fieldsOfWholeFile) {
                Walk walk{id, *entry.file};
                if (auto property = describe(plainKey(std::string(key)), (*holder)[key], walk))
                    properties.push_back(std::move(*property));
            }
        }
        if (!document_.isPrefab) addOverrides(id, entry, properties);
        return properties;
    }
    // The root of a prefab may be an instance itself.
    constexpr int longestChain = 16;
    for (int depth = 0; depth < longestChain && entry.json != nullptr; ++depth) {
        const Entry root = rootOfPrefab(entry);
        if (root.json == nullptr) std::ranges::move(describeFields(id, entry, ""), std::back_inserter(properties));
        addUnheld(id, *entry.file, (*entry.json)["_components"], properties);
        addOverrides(id, entry, properties);
        entry = root;
    }
    return properties;
}

}  // namespace quadshot::creator
