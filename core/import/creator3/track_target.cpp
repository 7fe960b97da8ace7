#include "core/import/creator3/track_target.h"

#include <map>
#include <set>
#include <string_view>

#include <fmt/core.h>

#include "core/base/diagnostics.h"
#include "core/base/text.h"

namespace quadshot::creator3 {
namespace {

std::string tableNameOf(std::string_view type) {
    type.remove_prefix(type.rfind('.') + 1);
    // Before 3.0, each class had this ending, and the engine still knows those names.
    constexpr std::string_view ending = "Component";
    if (type.ends_with(ending)) type.remove_suffix(ending.size());
    return std::string(type == "ParticleSystem2D" ? "ParticleSystem" : type);
}

}  // namespace

const Json& objectIn(const creator::SavedFile& file, const Json& value) {
    if (!value.has("__id__")) return value;
    const Json& object = file.entry(value);
    if (!object.isObject()) throw InputError({*file.name, value.position}, R"("__id__" is not the number of an entry)");
    return object;
}

std::string TrackTarget::propertyName() const {
    static const std::map<std::string_view, std::string_view> renamed{{"eulerAngles", "euler"},
                                                                      {"rotation", "eulerAngles"},
                                                                      {"UIOpacity.opacity", "opacity"},
                                                                      {"Label.isBold", "Label.bold"},
                                                                      {"Label.isItalic", "Label.italic"},
                                                                      {"Label.enableOutline", "Label.outline"},
                                                                      {"Label.enableShadow", "Label.shadow"},
                                                                      {"LabelOutline.color", "Label.outlineColor"},
                                                                      {"LabelOutline.width", "Label.outlineWidth"}};
    static const std::set<std::string_view> ofBox{"contentSize", "width",   "height",
                                                  "anchorPoint", "anchorX", "anchorY"};
    static const std::set<std::string_view> ofNode{"position", "x",      "y",    "z",    "scale",
                                                   "angle",    "active", "name", "layer"};
    static const std::set<std::string_view> tinted{"Sprite",          "Label",      "Skeleton",
                                                   "ArmatureDisplay", "UIRenderer", "Renderable2D"};
    const std::string name = component.empty() ? member : component + '.' + member;
    if (const auto found = renamed.find(name); found != renamed.end()) return std::string(found->second);
    if ((component == "UITransform" && ofBox.contains(member)) || (member == "color" && tinted.contains(component)))
        return member;
    const bool exists = !component.empty() || ofNode.contains(member) || member.starts_with("world") ||
                        member.find('.') != std::string::npos;
    return exists ? name : "";
}

TrackTarget followPath(const creator::SavedFile& file, const Json& steps) {
    TrackTarget target;
    for (const Json& each : steps.items()) {
        const Json& step = objectIn(file, each);
        if (step.has("component")) {
            target.componentClass = step["component"].text();
            target.component = tableNameOf(target.componentClass);
        } else if (step.isObject()) {
            for (const std::string_view name : split(step["path"].text(), '/')) {
                if (!name.empty()) target.names.emplace_back(name);
            }
        } else {
            if (!target.member.empty()) target.member += '.';
            target.member += step.isNumber() ? fmt::format("{}", step.number()) : step.text();
        }
    }
    return target;
}

}  // namespace quadshot::creator3
