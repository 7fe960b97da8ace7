#include "core/import/creator/clip_builder.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot::creator {
namespace {

using PropertyKind = ui::Property::Type;

/// Reads a list, an object with x, y and z, or one number for all.
glm::dvec4 vectorOf(const Json& value, double fallback) {
    if (value.isNumber() || value.isText()) return glm::dvec4(numberIn(value, fallback));
    const auto part = [&](std::size_t index, std::string_view key) {
        return numberIn(value.isArray() ? value.at(index) : value[key], fallback);
    };
    if (value.has("width")) return {part(0, "width"), part(1, "height"), 0, 0};
    return {part(0, "x"), part(1, "y"), part(2, "z"), 0};
}

}  // namespace

double numberIn(const Json& value, double fallback) {
    constexpr double beyondAnyLimit = 1e30;
    return std::clamp(value.isText() ? parseNumber(value.text()).value_or(fallback) : value.number(fallback),
                      -beyondAnyLimit, beyondAnyLimit);
}

ClipBuilder::ClipBuilder(const SavedFile& source, const FindFrame& findFrame)
    // A clip that has objects of its own is saved as a list.
    : file(source), saved(source.entries->isArray() ? source.entries->at(0) : *source.entries), findFrame_(findFrame) {
    if (saved["__type__"].text() != "cc.AnimationClip")
        throw InputError({*file.name, saved.position}, "it is not a cc.AnimationClip");
    // These are the bits of cc.WrapMode.
    constexpr int loop = 2;
    constexpr int pingPong = 16;
    constexpr int reverse = 32;
    const int mode = Json(numberIn(savedField(saved, "wrapMode"))).integer();
    clip = {.name = Path(*file.name).stem().string(),
            .duration = numberIn(saved["_duration"]),
            .speed = numberIn(saved["speed"], 1),
            .loops = (mode & loop) != 0,
            .pingPongs = (mode & pingPong) != 0,
            .isReversed = (mode & reverse) != 0};
}

bool ClipBuilder::mayBeSeen(std::string_view componentClass) {
    const auto has = [&](std::string_view word) { return componentClass.find(word) != std::string_view::npos; };
    return has(".") && !has("AudioSource") && !has("Collider") && !has("RigidBody");
}

const ui::Property* ClipBuilder::playable(const std::string& name) {
    const std::span<const ui::Property* const> found = ui::propertiesNamed(name);
    if (found.empty() || found[0]->name != name || !found[0]->isAnimated) return nullptr;
    const PropertyKind type = found[0]->type;
    const bool isFrame = type == PropertyKind::Asset && found[0]->assetKind == ui::AssetKind::Frame;
    const bool isReference = type == PropertyKind::Asset || type == PropertyKind::Node || type == PropertyKind::Data;
    return (isReference && !isFrame) || type == PropertyKind::Blend ? nullptr : found[0];
}

ui::Curve ClipBuilder::curveOf(const Json& curve) {
    if (curve.items().size() != 4) return ui::namedCurve(curve.text());
    return ui::bezierCurve({numberIn(curve.at(0)), numberIn(curve.at(1))},
                           {numberIn(curve.at(2)), numberIn(curve.at(3))});
}

ui::PropertyValue ClipBuilder::valueOf(const Json& value, const ui::Property& property) {
    switch (property.type) {
        case PropertyKind::Pair:
        case PropertyKind::Point: return {vectorOf(value, 0)};
        case PropertyKind::Scale: return {vectorOf(value, 1)};
        case PropertyKind::Color: {
            const Color color = toColor(value);
            return {{color.r, color.g, color.b, color.a}};
        }
        case PropertyKind::Flag: return {glm::dvec4(value.boolean(value.number() != 0) ? 1 : 0)};
        case PropertyKind::Choice:
            return {
                glm::dvec4(std::clamp<double>(numberIn(value), 0, static_cast<double>(property.choices.size() - 1)))};
        case PropertyKind::Asset: return {.asset = findFrame_(value).as<void>()};
        case PropertyKind::Text:
            countText(value);
            return {.text = value.isNumber() ? fmt::format("{}", value.number()) : value.text()};
        case PropertyKind::Integer:
            return {glm::dvec4(std::clamp<double>(numberIn(value), property.range.first, property.range.second))};
        default: return {glm::dvec4(numberIn(value))};
    }
}

void ClipBuilder::countKeys(double keys, const Json& at) {
    keys_ += keys;
    if (!limits::clipKeys.allows(keys_)) limits::clipKeys.refuse(keys_, {*file.name, at.position});
}

void ClipBuilder::countText(const Json& text) {
    constexpr double bytesOfAKey = 256;
    countKeys(std::floor(static_cast<double>(text.text().size()) / bytesOfAKey), text);
}

ui::ClipAsset ClipBuilder::finish() {
    clip.unplayed.assign(unplayed.begin(), unplayed.end());
    return std::move(clip);
}

}  // namespace quadshot::creator
