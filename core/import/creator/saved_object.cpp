#include "core/import/creator/saved_object.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot::creator {

float toFloat(const Json& number, float fallback) {
    constexpr double beyondAnyLimit = 1e30;
    return static_cast<float>(std::clamp(number.number(fallback), -beyondAnyLimit, beyondAnyLimit));
}

std::uint32_t toBitMask(const Json& number, std::uint32_t fallback) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::clamp(number.number(fallback), -4e9, 5e9)));
}

Vec2 toVec2(const Json& json, Vec2 fallback) {
    return {toFloat(json["x"], toFloat(json["width"], fallback.x)),
            toFloat(json["y"], toFloat(json["height"], fallback.y))};
}

Vec3 toVec3(const Json& json, Vec3 fallback) {
    return {toVec2(json, fallback), toFloat(json["z"], fallback.z)};
}

Rect toRect(const Json& json, Rect fallback) {
    return {toFloat(json["x"], fallback.x), toFloat(json["y"], fallback.y), toFloat(json["width"], fallback.width),
            toFloat(json["height"], fallback.height)};
}

Color toColor(const Json& json, Color fallback) {
    if (!json.isObject()) return fallback;
    return {toChannel(toFloat(json["r"])), toChannel(toFloat(json["g"])), toChannel(toFloat(json["b"])),
            toChannel(toFloat(json["a"], 255))};
}

bool isPrefab(const SavedFile& file) {
    return file.entries->at(0)["__type__"].text() == "cc.Prefab";
}

const Json& rootReferenceOf(const SavedFile& file) {
    const Json& head = file.entries->at(0);
    const Json& root = head[isPrefab(file) ? "data" : "scene"];
    if (file.entry(root).isObject()) return root;
    throw InputError({*file.name, head.position},
                     "not a Creator scene or prefab: the first entry must be a cc.SceneAsset or a cc.Prefab that "
                     "refers to its root");
}

std::string describeCycle(std::span<const SavedFile> open, const SavedFile& next) {
    std::string cycle;
    for (auto file = std::ranges::find(open, next.entries, &SavedFile::entries); file != open.end(); ++file)
        cycle += Path(*file->name).filename().string() + " -> ";
    return cycle.empty() ? "" : "the prefabs form a cycle: " + shortened(cycle + Path(*next.name).filename().string());
}

const std::string& fileIdOf(const SavedFile& file, const Json& node) {
    if (!node["_id"].text().empty()) return node["_id"].text();
    // Each instance of a prefab has the id of the prefab's root, and one of its own.
    const Json& info = file.entry(node["_prefab"]);
    const std::string& ofInstance = file.entry(info["instance"])["fileId"].text();
    return ofInstance.empty() ? info["fileId"].text() : ofInstance;
}

bool isNodeEntry(const Json& entry) {
    const std::string_view type = entry["__type__"].text();
    return type == "cc.Node" || type == "cc.PrivateNode";
}

std::string describeBroken(const Json& reference, std::string_view what) {
    if (!reference["__id__"].isNumber()) return fmt::format("a {} is a null reference", what);
    return fmt::format("entry {} of the file is missing or is not a {}", reference["__id__"].number(), what);
}

const Json& savedField(const Json& entry, std::string_view name) {
    for (const std::string_view prefix : {"_N$", "_"}) {
        for (const Json::Member& member : entry.members()) {
            const std::string_view key = member.key;
            if (key.size() == prefix.size() + name.size() && key.ends_with(name) && key.starts_with(prefix))
                return member.value;
        }
    }
    return entry[name];
}

const Json& SavedObject::note(const Json& value, std::string_view member) const {
    if (value.position.line > 0) origin_.values.emplace_back(member, file_.positionOf(value));
    return value;
}

void SavedObject::assign(const Json& json, std::string& target) {
    if (json.isText()) target = json.text();
    if (json.isNumber()) target = fmt::format("{}", json.number());
}

}  // namespace quadshot::creator
