#include "core/import/creator/meta_numbers.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "core/base/diagnostics.h"
#include "core/base/text.h"

namespace quadshot::creator {
namespace {

constexpr auto measuringKeys = std::to_array<std::string_view>(
    {"trimX", "trimY", "width", "height", "rawWidth", "rawHeight", "offsetX", "offsetY", "borderTop", "borderBottom",
     "borderLeft", "borderRight", "itemWidth", "itemHeight", "fontSize", "maxWidth", "maxHeight", "padding", "scale"});

bool isQuotedMeasure(const Json::Member& member) {
    return !member.value.text().empty() && std::ranges::count(measuringKeys, member.key) > 0;
}

/// Other keys hold what the editor's extensions save, in any form.
bool holdsMeasures(std::string_view key, std::string_view parentKey) {
    return key == "userData" || key == "subMetas" || parentKey == "subMetas";
}

bool hasQuotedMeasure(const Json& object, std::string_view key) {
    return std::ranges::any_of(object.members(), [&](const Json::Member& member) {
        return isQuotedMeasure(member) ||
               (holdsMeasures(member.key, key) && hasQuotedMeasure(member.value, member.key));
    });
}

void unquoteMeasures(Json& object, std::string_view key, const std::string& file) {
    if (!object.isObject()) return;
    Json::Object members = object.members();
    for (Json::Member& member : members) {
        if (holdsMeasures(member.key, key)) unquoteMeasures(member.value, member.key, file);
        if (!isQuotedMeasure(member)) continue;
        const TextPosition position = member.value.position;
        const std::optional<double> number = parseNumber(trimmed(member.value.text()));
        if (!number) throw InputError({file, position}, inQuotes(member.key) + " must be a number");
        member.value = *number;
        member.value.position = position;
    }
    const TextPosition position = object.position;
    object = std::move(members);
    object.position = position;
}

}  // namespace

Json withNumbersUnquoted(Json meta, const std::string& file) {
    if (hasQuotedMeasure(meta, "")) unquoteMeasures(meta, "", file);
    return meta;
}

}  // namespace quadshot::creator
