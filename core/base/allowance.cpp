#include "core/base/allowance.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot {

Json Allowance::toJson() const {
    return isPercentage ? Json(fmt::format("{}%", amount)) : Json(amount);
}

std::optional<Allowance> parsePercentage(std::string_view text) {
    if (!text.ends_with('%')) return std::nullopt;
    const double percent = parseNumber(text.substr(0, text.size() - 1)).value_or(-1);
    if (percent < 0 || percent > 100) return std::nullopt;
    return Allowance{.amount = percent, .isPercentage = true};
}

Allowance readAllowance(const Value& value) {
    if (const auto percentage = parsePercentage(value.json().text())) return *percentage;
    if (value.json().number(-1) < 0) value.failExpecting(R"(a number, 0 or more, or a percentage from "0%" to "100%")");
    return {.amount = value.json().number()};
}

}  // namespace quadshot
