#include <algorithm>

#include "core/import/creator2/saved_tree.h"
#include "core/scene/transform.h"

namespace quadshot::creator {

const Json& savedField(const Json& entry, std::string_view name) {
    for (const std::string_view prefix : {"_N$", "_"}) {
        for (const Json::Member& member : entry.members()) {
            if (member.key.starts_with(prefix) && std::string_view(member.key).substr(prefix.size()) == name)
                return member.value;
        }
    }
    return entry[name];
}

float toFloat(const Json& number, float fallback) {
    constexpr double beyondAnyLimit = 1e30;
    return static_cast<float>(std::clamp(number.number(fallback), -beyondAnyLimit, beyondAnyLimit));
}

Vec2 toVec2(const Json& json, Vec2 fallback) {
    return {toFloat(json["x"], toFloat(json["width"], fallback.x)),
            toFloat(json["y"], toFloat(json["height"], fallback.y))};
}

Color toColor(const Json& json, Color fallback) {
    if (!json.isObject()) return fallback;
    return {toChannel(toFloat(json["r"])), toChannel(toFloat(json["g"])), toChannel(toFloat(json["b"])),
            toChannel(toFloat(json["a"], 255))};
}

SavedNode* Instance::node(const Json& reference) const {
    const Json& holder = entry(reference)["node"];
    const auto found = nodes.find((holder.isNull() ? reference : holder)["__id__"].integer(-1));
    return found == nodes.end() ? nullptr : found->second;
}

const SavedComponent* SavedNode::find(std::string_view type) const {
    const auto found = std::ranges::find(components, type, &SavedComponent::type);
    return found == components.end() ? nullptr : &*found;
}

Affine SavedNode::localMatrix() const {
    return Transform{position, angles * Vec3(1, 1, -1), scale, skew}.matrix();
}

Affine SavedNode::worldMatrix() const {
    return parent != nullptr ? compose(parent->worldMatrix(), localMatrix()) : localMatrix();
}

std::string SavedNode::path() const {
    if (parent == nullptr) return "/";
    return (parent->parent != nullptr ? parent->path() : "") + "/" + step;
}

}  // namespace quadshot::creator
