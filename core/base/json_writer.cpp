#include <cmath>
#include <cstdint>
#include <utility>

#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

using LibraryJson = nlohmann::ordered_json;

LibraryJson toLibraryNumber(double number) {
    constexpr double maxExactInteger = 9'007'199'254'740'992;
    const bool isWhole = std::abs(number) <= maxExactInteger && number == std::trunc(number);
    return isWhole ? LibraryJson(static_cast<std::int64_t>(number)) : LibraryJson(number);
}

LibraryJson toLibraryJson(const Json& json) {
    if (json.isBoolean()) return json.boolean();
    if (json.isNumber()) return toLibraryNumber(json.number());
    if (json.isText()) return validUtf8(json.text());
    if (json.isArray()) {
        LibraryJson::array_t items;
        items.reserve(json.items().size());
        for (const Json& item : json.items()) items.push_back(toLibraryJson(item));
        return items;
    }
    if (json.isObject()) {
        // The keys are unique already. Inserting by key would search all the earlier ones each time.
        LibraryJson::object_t members;
        members.reserve(json.members().size());
        for (const Json::Member& member : json.members())
            members.emplace_back(validUtf8(member.key), toLibraryJson(member.value));
        return members;
    }
    return nullptr;
}

/// Escapes what JSON allows but a terminal or a CI log would act on. Both can only be inside a string.
std::string escapedForLogs(std::string text) {
    return replaced(replaced(std::move(text), "\x7f", "\\u007f"), "##[", "##\\u005b");
}

}  // namespace

std::string toLine(const Json& json) {
    if (!json.isArray() && !json.isObject()) return toCompactText(json);
    std::vector<std::string> parts;
    for (const Json& item : json.items()) parts.push_back(toLine(item));
    for (const Json::Member& member : json.members()) parts.push_back(toLine(member.key) + ": " + toLine(member.value));
    return json.isArray() ? '[' + joined(parts, ", ") + ']' : '{' + joined(parts, ", ") + '}';
}

std::string toCompactText(const Json& json) {
    return escapedForLogs(toLibraryJson(json).dump());
}

std::string toText(const Json& json) {
    constexpr int indent = 2;
    return escapedForLogs(toLibraryJson(json).dump(indent)) + '\n';
}

}  // namespace quadshot
