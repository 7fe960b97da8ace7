#include "core/base/json.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot {

Json::Json(float value) : value_(parseNumber(fmt::format("{}", value)).value_or(0)) {}

int Json::integer(int fallback) const {
    return isNumber() && std::abs(number()) < 2e9 ? static_cast<int>(number()) : fallback;
}

const Json& Json::operator[](std::string_view key) const {
    for (const Member& member : members()) {
        // The last letter tells most keys of one length apart, with no call.
        if (member.key.size() == key.size() && (key.empty() || member.key.back() == key.back()) && member.key == key)
            return member.value;
    }
    return emptyOne<Json>();
}

const Json& Json::at(std::size_t index) const {
    return index < items().size() ? items()[index] : emptyOne<Json>();
}

Json& Json::set(std::string_view key, Json value) {
    if (!isObject()) value_ = Object{};
    auto& members = std::get<Object>(value_);
    const auto found = std::ranges::find(members, key, &Member::key);
    if (found == members.end()) {
        members.push_back({std::string(key), std::move(value)});
    } else {
        found->value = std::move(value);
    }
    return *this;
}

Json& Json::push(Json value) {
    if (!isArray()) value_ = Array{};
    std::get<Array>(value_).push_back(std::move(value));
    return *this;
}

}  // namespace quadshot
