#include "core/skeleton/dragonbones/part_reader.h"

#include <algorithm>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot::dragonbones {

void PartReader::fail(const Json& json, const std::string& cause) const {
    throw InputError(locate(json), cause);
}

void PartReader::charge(std::size_t values, const Json& json) {
    values_ += static_cast<double>(values);
    if (!limits::skeletonValues.allows(values_)) limits::skeletonValues.refuse(values_, locate(json));
}

bool flagOf(const Json& json, bool fallback) {
    if (json.isText()) return !json.text().empty() && json.text() != "false" && json.text() != "0";
    return json.isNumber() ? json.number() != 0 : json.boolean(fallback);
}

double numberOf(const Json& json, double fallback) {
    const auto bound = static_cast<double>(limits::magnitude.max);
    // The engine takes a number in quotes as that number, and any other text but "NaN" as 0.
    const bool isQuoted = json.isText() && json.text() != "NaN";
    return std::clamp(isQuoted ? parseNumber(json.text()).value_or(0) : json.number(fallback), -bound, bound);
}

int integerOf(const Json& json, int fallback) {
    return json.isText() ? static_cast<int>(numberOf(json, fallback)) : json.integer(fallback);
}

Point pointOf(const Json& json, std::string_view x, std::string_view y, double fallback) {
    return {numberOf(json[x], fallback), numberOf(json[y], fallback)};
}

Transform transformOf(const Json& json) {
    const auto angle = [&](std::string_view key) { return shortTurn(numberOf(json[key])); };
    const bool hasAxes = !json.has("rotate") && !json.has("skew");
    return {.position = pointOf(json, "x", "y"),
            .rotation = angle(hasAxes ? "skY" : "rotate"),
            .skew = hasAxes ? angle("skX") - angle("skY") : angle("skew"),
            .scale = pointOf(json, "scX", "scY", 1)};
}

// The engine does not use a colour's offsets.
skeleton::Rgba colorOf(const Json& json) {
    return skeleton::Rgba(pointOf(json, "rM", "gM", 100), pointOf(json, "bM", "aM", 100)) / 100.0;
}

void addAction(const Json& json, const Draft& draft, Action usual, std::vector<Action>& actions) {
    const Json& type = json["type"];
    if (!json.has("gotoAndPlay") && (type.isText() ? lowerCase(type.text()) != "play" : type.integer() != 0)) return;
    usual.animation = json[json.has("gotoAndPlay") ? "gotoAndPlay" : "name"].text();
    if (json.has("slot")) usual.slot = draft.slots[json["slot"].text()];
    if (json.has("bone")) usual.bone = draft.bones[json["bone"].text()];
    actions.push_back(std::move(usual));
}

void addActions(const Json& json, const Draft& draft, const Action& usual, std::vector<Action>& actions) {
    if (json.isText()) actions.emplace_back(usual).animation = json.text();
    for (const Json& action : json.items()) addAction(action, draft, usual, actions);
}

}  // namespace quadshot::dragonbones
