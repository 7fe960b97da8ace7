#include "core/skeleton/spine/json_source.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/base/color.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot::spine {

const Json& JsonSource::enter(const Json& json) {
    position_ = json.position;
    return json;
}

double JsonSource::toNumber(const Json& json, std::string_view key) {
    if (!json.isNumber() || !limits::magnitude.allows(std::abs(json.number())))
        Value(json, context_, key).failExpecting("a number within a thousand million of 0");
    return json.number();
}

double JsonSource::number(const Json& object, std::string_view key, double fallback) {
    const Json& json = object[key];
    return json.isNull() ? fallback : toNumber(json, key);
}

Point JsonSource::pair(const Json& object, std::string_view x, std::string_view y, double fallback) {
    return {number(object, x, fallback), number(object, y, fallback)};
}

std::vector<float> JsonSource::numbers(const Json& object, std::string_view key) {
    const Json& list = object[key];
    if (!list.isNull() && !list.isArray()) Value(list, context_, key).failExpecting("a list of numbers");
    std::vector<float> read;
    read.reserve(list.items().size());
    for (const Json& item : list.items()) read.push_back(static_cast<float>(toNumber(item, key)));
    return read;
}

Index JsonSource::wholeNumber(double number, std::string_view key) const {
    if (number < 0 || number != std::floor(number))
        builder.fail(fmt::format("{} has {} where a whole number of 0 or more belongs", inQuotes(key), number));
    return static_cast<Index>(number);
}

Rgba JsonSource::color(const Json& object, std::string_view key, Rgba fallback) {
    const Json& json = object[key];
    if (json.isNull()) return fallback;
    const std::optional<Color> parsed = parseHexColor(json.text().starts_with('#') ? json.text() : "#" + json.text());
    if (!parsed) Value(json, context_, key).failExpecting(R"("rrggbbaa" or "rrggbb")");
    return Rgba(parsed->r, parsed->g, parsed->b, parsed->a) / 255.0;
}

Index JsonSource::find(const Names& names, const std::string& name) const {
    const auto found = names.indices.find(name);
    if (found == names.indices.end()) builder.fail(fmt::format("there is no {} {}", names.kind, inQuotes(name)));
    return found->second;
}

std::vector<Index> JsonSource::findAll(const Names& names, const Json& list) {
    std::vector<Index> found;
    for (const Json& name : list.items()) found.push_back(find(names, name.text()));
    return found;
}

std::size_t JsonSource::indexAmong(const Json& object, std::string_view key, std::span<const std::string_view> names) {
    if (!object.has(key)) return 0;
    const std::string written = lowerCase(object[key].text());
    const auto found = std::ranges::find(names, written, lowerCase);
    return found != names.end() ? static_cast<std::size_t>(found - names.begin())
                                : Value(object[key], context_, key).oneOf(names);
}

TransformConstraint::Settings readMixes(JsonSource& in, const Json& object) {
    if (!in.builder.data.isFromSpine4()) {
        return {.rotation = in.number(object, "rotateMix", 1),
                .position = Point(in.number(object, "translateMix", 1)),
                .scale = Point(in.number(object, "scaleMix", 1)),
                .shear = in.number(object, "shearMix", 1)};
    }
    const double x = in.number(object, "mixX", 1);
    const double scaleX = in.number(object, "mixScaleX", 1);
    return {.rotation = in.number(object, "mixRotate", 1),
            .position = {x, in.number(object, "mixY", x)},
            .scale = {scaleX, in.number(object, "mixScaleY", scaleX)},
            .shear = in.number(object, "mixShearY", 1)};
}

}  // namespace quadshot::spine
